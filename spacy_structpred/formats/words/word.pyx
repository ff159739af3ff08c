"""An annotated word, and the loops over all words of a document."""

cimport cython
from libc.stdint cimport int64_t, uint64_t

from spacy_structpred.doc.strings cimport string_of

from spacy import attrs

# The columns that are read from a Doc.
cdef enum:
    ORTH, LEMMA, POS, TAG, MORPH, DEP, ENT_TYPE, HEAD, SPACY, IS_SPACE, SENT_START, ENT_IOB

cdef list ATTRIBUTES = [
    int(attrs.IDS[name])
    for name in (
        "ORTH LEMMA POS TAG MORPH DEP ENT_TYPE HEAD SPACY IS_SPACE SENT_START ENT_IOB".split()
    )
]
cdef tuple IOB = ("-", "I-", "O-", "B-")


@cython.final
@cython.no_gc
@cython.dataclasses.dataclass(init=False)
cdef class Word:
    """A word of a tree, which is never whitespace. Empty strings and None are missing values."""

    def __init__(
        self, form, space_after=" ", lemma="", upos="", xpos="", feats="", head=None, label="",
        starts_sentence=False, speaker="", entity="", joins_next=False, written=None,
        depends_on_host=False,
    ):
        self.form, self.space_after, self.lemma = form, space_after, lemma
        self.upos, self.xpos, self.feats = upos, xpos, feats
        self.head, self.label, self.starts_sentence = head, label, starts_sentence
        self.speaker, self.entity = speaker, entity
        self.joins_next, self.written, self.depends_on_host = joins_next, written, depends_on_host

    @property
    def text(self):
        return letters_of(self)


def words_of_tokens(doc):
    """A word for each token but whitespace, and how many precede each token and the Doc's end."""
    cdef const uint64_t[:, ::1] tokens = doc.to_array(ATTRIBUTES)
    cdef Py_ssize_t i, n_words = 0
    cdef list n_before = [0], words = []
    for i in range(tokens.shape[0]):
        n_words += not tokens[i, IS_SPACE]
        n_before.append(n_words)

    strings = doc.vocab.strings
    cdef Word word = None
    cdef bint starts_sentence = True
    for i in range(tokens.shape[0]):
        starts_sentence |= <int64_t>tokens[i, SENT_START] > 0
        space = " " if tokens[i, SPACY] else ""
        if tokens[i, IS_SPACE]:
            if word is not None:
                word.space_after += string_of(tokens[i, ORTH], strings) + space
            continue
        word = plain_word(string_of(tokens[i, ORTH], strings), space)
        word.lemma = string_of(tokens[i, LEMMA], strings)
        word.upos = string_of(tokens[i, POS], strings)
        word.xpos = string_of(tokens[i, TAG], strings)
        word.label = string_of(tokens[i, DEP], strings)
        word.feats = string_of(tokens[i, MORPH], strings)
        if word.feats == "_":
            word.feats = ""
        if tokens[i, DEP]:
            word.head = n_before[head_with_letters(tokens, i)]
        if tokens[i, ENT_TYPE]:
            word.entity = IOB[tokens[i, ENT_IOB] % 4] + string_of(tokens[i, ENT_TYPE], strings)
        elif tokens[i, ENT_IOB]:  # A token that was blocked counts as outside.
            word.entity = "O"
        word.starts_sentence, starts_sentence = starts_sentence, False
        words.append(word)
    return words, n_before


cdef Py_ssize_t head_with_letters(const uint64_t[:, ::1] tokens, Py_ssize_t token) noexcept nogil:
    """Other parsers may attach words to whitespace."""
    cdef Py_ssize_t _step, above = token
    for _step in range(tokens.shape[0]):  # spaCy allows cycles.
        if not tokens[above, HEAD]:
            break
        above += <int64_t>tokens[above, HEAD]
        if not 0 <= above < tokens.shape[0]:
            break
        if not tokens[above, IS_SPACE]:
            return above
    return token


def sentence_ranges(list words):
    cdef Py_ssize_t start = 0, end
    cdef list ranges = []
    for end in range(1, len(words) + 1):
        if end == len(words) or (<Word?>words[end]).starts_sentence:
            ranges.append(range(start, end))
            start = end
    return ranges


def multiword_ranges(list words):
    cdef Py_ssize_t start = 0, end
    cdef list ranges = []
    for end in range(1, len(words) + 1):
        if end == len(words) or not (<Word?>words[end - 1]).joins_next:
            if end - start > 1:
                ranges.append(range(start, end))
            start = end
    return ranges


def running_text(list words):
    cdef Word word
    cdef list parts = []
    for word in words:
        parts.append(letters_of(word))
        parts.append(word.space_after)
    return "".join(parts)


def identities(list words, Py_ssize_t start):
    """What tells each word from all others of a text, in which these begin at offset `start`.

    An implied word has no offset of its own, so it is known by its place in its token.
    """
    cdef Py_ssize_t offset = start, token_offset = start, place = 0
    cdef Word word
    cdef list found = []
    for word in words:
        text = letters_of(word)
        found.append((offset, text, word.form) if text else (token_offset, place, word.form))
        offset += len(text) + len(word.space_after)
        place += 1
        if not word.joins_next:
            token_offset, place = offset, 0
    return found
