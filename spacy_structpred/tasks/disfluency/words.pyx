"""Put tokens together into the words that are written between blanks and marks."""

from cpython.unicode cimport Py_UNICODE_ISDIGIT, Py_UNICODE_ISLOWER
from libc.stdint cimport uint64_t
from libcpp.vector cimport vector

from spacy_structpred.hashing cimport atom_of
from spacy_structpred.text.spelling cimport NO_MARK, QUOTE, Spelling

import numpy as np

from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words

cdef uint32_t CAPITALS = spell_words(["AB"])[0, SPELLING_COLUMNS.index("shape")]
cdef uint32_t HYPHEN = spell_words(["-"])[0, SPELLING_COLUMNS.index("suffix1")]

cdef Word sample
WORD = np.asarray(<Word[:1]>&sample).dtype


def written_words(speech):
    cdef const uint32_t[:, ::1] spelling = speech.spelling
    cdef const uint64_t[::1] identities = speech.identities
    cdef const uint8_t[::1] gaps = speech.gaps
    cdef const uint8_t[::1] starts_turn = speech.starts_turn.view(np.uint8)
    cdef const uint8_t[::1] must_stay = speech.must_stay.view(np.uint8)
    cdef int i, n_words = 0, n_tokens = spelling.shape[0]
    if not n_tokens == len(identities) == len(gaps) == len(starts_turn) == len(must_stay):
        raise ValueError("There must be a row of each kind for each token.")
    table = np.zeros(n_tokens + 1, WORD)
    cdef Word* words = <Word*>first_word(table)
    cdef Word* word = NULL
    cdef const Spelling* tokens = <const Spelling*>&spelling[0, 0]
    cdef bint is_new_turn = False, is_quoted = False
    for i in range(n_tokens):
        if starts_turn[i]:
            word = NULL
            is_new_turn, is_quoted = True, False
        if word and word.stop == i and goes_on(tokens + i, &gaps[i], i + 1 == n_tokens):
            word.stop, word.identity = i + 1, atom_of(word.identity, identities[i])
            word.must_stay |= must_stay[i]
        elif tokens[i].mark == NO_MARK:
            word = &words[n_words]
            word[0] = Word(i, i + 1, identities[i], 0, is_new_turn, is_quoted, must_stay[i])
            n_words, is_new_turn = n_words + 1, False
        else:
            is_quoted ^= tokens[i].mark == QUOTE
            if word and not word.mark:
                word.mark = tokens[i].form
    for i in range(n_words):
        if is_acronym(words + i, tokens):
            words[i].identity, words[i].must_stay = atom_of(words[i].identity, CAPITALS), True
        elif is_enclosed(words + i, tokens, n_tokens):
            words[i].must_stay = True
        elif i + 2 < n_words and shares_ending(words + i, words + i + 2, tokens):
            words[i].must_stay = True
    keep_spelled_letters(words, n_words, tokens)
    keep_joined_letters(words, n_words, tokens, <uint64_t>speech.wording.conjunction)
    for phrase in speech.wording.meant_phrases:
        keep_phrase(words, n_words, phrase)
    return table[:n_words]


cdef inline bint is_acronym(const Word* word, const Spelling* tokens) noexcept:
    """Such as "ER", which looks like a filler. A text in capitals is spelled in lower case."""
    return tokens[word.first].shape == CAPITALS and tokens[word.first].length > 1


cdef inline bint is_enclosed(const Word* word, const Spelling* tokens, int n_tokens) noexcept:
    """Alone in quotation marks or brackets, it is spoken of and not said."""
    if not word.first or word.stop == n_tokens:
        return False
    cdef Py_UCS4 before = tokens[word.first - 1].prefix1, after = tokens[word.stop].prefix1
    return before in '"([' and after in '")]'


cdef bint shares_ending(const Word* word, const Word* later, const Spelling* tokens) noexcept:
    """As the first word of "two- and three-bedroom" does."""
    if tokens[word.stop - 1].suffix1 != HYPHEN or later.stop - later.first < 3:
        return False
    return tokens[later.first + 1].suffix1 == HYPHEN


cdef void keep_spelled_letters(Word* words, int n_words, const Spelling* tokens) noexcept:
    """Those of "p m" and "q one" may look like the start of a stutter."""
    cdef int i
    for i in range(n_words - 1):
        if words[i].mark or words[i].identity == words[i + 1].identity:
            continue
        if is_letter(&words[i], tokens):
            if is_letter(&words[i + 1], tokens) or words[i + 1].must_stay:
                words[i].must_stay = words[i + 1].must_stay = True


cdef void keep_joined_letters(
    Word* words, int n_words, const Spelling* tokens, uint32_t conjunction
) noexcept:
    """As in "r and d"."""
    cdef int i
    for i in range(1, n_words - 1):
        if words[i].identity == conjunction and words[i - 1].identity != words[i + 1].identity:
            if is_letter(&words[i - 1], tokens) and is_letter(&words[i + 1], tokens):
                words[i - 1].must_stay = words[i].must_stay = words[i + 1].must_stay = True


cdef void keep_phrase(Word* words, int n_words, const vector[uint64_t]& phrase) noexcept:
    """Such as "as you know", unless a mark or a turn divides it."""
    cdef int first, i, size = phrase.size()
    for first in range(n_words - size + 1):
        for i in range(size):
            if words[first + i].identity != <uint32_t>phrase[i]:
                break
            if i and (words[first + i - 1].mark or words[first + i].starts_turn):
                break
        else:
            for i in range(first, first + size):
                words[i].must_stay = True


cdef inline bint is_letter(const Word* word, const Spelling* tokens) noexcept:
    cdef const Spelling* token = &tokens[word.first]
    return word.stop == word.first + 1 and token.length == 1 and is_cased(token.prefix1)


cdef inline bint is_cased(Py_UCS4 letter_in_lower_case) noexcept:
    return Py_UNICODE_ISLOWER(letter_in_lower_case)


cdef bint goes_on(const Spelling* token, const uint8_t* gap, bint is_last) noexcept:
    """Whether the token is a part of the word before it."""
    if gap[0]:
        return False
    if token.mark != NO_MARK:  # A hyphen, a slash or a dot, which touches what follows too.
        is_link = token.length == 1 and <Py_UCS4>token.prefix1 in "-/.'"
        return is_link and not (is_last or gap[1] or token[1].mark != NO_MARK)
    # In a script without case, words may touch.
    cdef Py_UCS4 before = (token - 1).prefix1
    cdef bint has_blanks = is_cased(before) or Py_UNICODE_ISDIGIT(before) or before == "'"
    return has_blanks or (token - 1).mark != NO_MARK


cdef const Word* first_word(words) except NULL:
    """The memory of an array of WORD, which must not be empty."""
    if words.dtype != WORD or not len(words):
        raise ValueError("There must be at least one word.")
    cdef const uint8_t[::1] memory = words.view(np.uint8)
    return <const Word*>&memory[0]
