"""Feature values that follow from how a word is written."""

from cpython.unicode cimport (
    Py_UNICODE_ISALPHA,
    Py_UNICODE_ISDIGIT,
    Py_UNICODE_ISUPPER,
    Py_UNICODE_TOLOWER,
)
from libc.limits cimport INT_MAX
from libc.stdint cimport uint32_t, uint64_t

from spacy_structpred.atoms cimport numbered
from spacy_structpred.hashing cimport bucket, combine
from spacy_structpred.text.sorted_hashes cimport first_place

from itertools import pairwise
from unicodedata import normalize

import numpy as np

from spacy_structpred.atoms import names_of

SPELLING_COLUMNS = names_of((<Spelling*>numbered(sizeof(Spelling)))[0])

cdef enum:
    N_PREFIXES = 5
    N_SUFFIXES = 6
    N_KNOWN_WORDS = 1 << 15  # Enough for the words that make up most of any text.
    FEWEST_CAPITALS = 3  # Fewer words may be acronyms.
    N_SUBCLASS_BITS = 16

# A word's class is kept above its subclass. Both count from 1, because 0 is an unknown word's.
SUBCLASS_BITS = N_SUBCLASS_BITS

cdef enum:
    LOWER = 1
    UPPER = 2

# Typography must not change a result.
cdef dict PLAIN_PUNCTUATION = str.maketrans("‘’‚`´“”„«»–—", "'''''\"\"\"\"\"--") | {ord("…"): "..."}


cdef struct KnownWord:
    uint64_t key
    int cases
    Spelling row


# By spaCy's string hashes, which are the same in every Vocab. The GIL guards it.
cdef KnownWord known_words[N_KNOWN_WORDS]


def spell(const uint64_t[:] hashes, strings, bounds=None):
    """One row of SPELLING_COLUMNS for each word, given as its hash in spaCy's `strings`.

    In a text that is all in capitals, case tells nothing, so it is read as lower case.
    If the words are of several texts, `bounds` has where each starts, and where the last ends.
    """
    rows = np.empty((hashes.shape[0], len(SPELLING_COLUMNS)), dtype=np.uint32)
    cdef uint32_t[:, ::1] columns = rows
    for start, end in pairwise(bounds or (0, hashes.shape[0])):
        spell_text(hashes[start:end], strings, columns[start:end])
    return rows


cdef int spell_text(const uint64_t[:] hashes, strings, uint32_t[:, ::1] columns) except -1:
    cdef KnownWord* known
    cdef KnownWord new
    cdef Py_ssize_t i
    cdef int cases = 0
    capitals = set()
    for i in range(hashes.shape[0]):
        known = &known_words[hashes[i] % N_KNOWN_WORDS]
        if known.key != hashes[i]:
            new.key, new.cases = hashes[i], describe(strings[hashes[i]], &new.row, False)
            known[0] = new
        (<Spelling*>&columns[i, 0])[0] = known.row
        cases |= known.cases
        if cases == UPPER and known.cases:
            capitals.add(hashes[i])
    if cases == UPPER and len(capitals) >= FEWEST_CAPITALS:
        for i in range(hashes.shape[0]):
            describe(strings[hashes[i]], <Spelling*>&columns[i, 0], True)
    return 0


def spell_words(words):
    rows = np.empty((len(words), len(SPELLING_COLUMNS)), dtype=np.uint32)
    cdef uint32_t[:, ::1] columns = rows
    cdef Py_ssize_t i
    for i in range(columns.shape[0]):
        describe(words[i], <Spelling*>&columns[i, 0], False)
    return rows


def with_classes(spelling, const uint32_t[::1] words, const int[::1] classes):
    """A copy in which those of the sorted `words` have their classes, as WordClasses packs them."""
    if spelling.shape[1] * sizeof(uint32_t) != sizeof(Spelling) or len(words) != len(classes):
        raise ValueError("A spelling must have all its columns, and each word a class.")
    rows = spelling.copy()
    cdef uint32_t[:, ::1] columns = rows
    cdef Spelling* row
    cdef Py_ssize_t i, place, n_words = words.shape[0]
    cdef int both
    for i in range(columns.shape[0]):
        row = <Spelling*>&columns[i, 0]
        place = first_place(&words[0], n_words, row.word)
        both = classes[place] if place < n_words and words[place] == row.word else 0
        row.class_, row.subclass = both >> N_SUBCLASS_BITS, both & (1 << N_SUBCLASS_BITS) - 1
    return rows


cdef int describe(str text, Spelling* row, bint lower) except -1:
    """Return the cases of its letters."""
    cdef int cases = 0
    cdef uint64_t form = 0, word = 0, shape = 0, suffix = 0
    cdef Py_UCS4 character, kind, previous_kind = 0
    cdef bint has_letter_or_digit = False
    cdef uint32_t[N_PREFIXES] prefixes = [0, 0, 0, 0, 0]
    cdef uint32_t[N_SUFFIXES] suffixes = [0, 0, 0, 0, 0, 0]
    cdef Py_ssize_t i, length
    if not text.isascii():
        text = normalize("NFC", text).translate(PLAIN_PUNCTUATION)
    if text in ("''", "``"):
        text = '"'
    length = len(text)

    for i in range(length):
        character = text[i]
        if Py_UNICODE_ISDIGIT(character):
            kind = character = "0"
        elif Py_UNICODE_ISALPHA(character):
            character = Py_UNICODE_TOLOWER(character) if lower else character
            kind = "X" if Py_UNICODE_ISUPPER(character) else "x"
            cases |= UPPER if kind == "X" else LOWER
        else:
            kind = character
        has_letter_or_digit |= kind in "0Xx"
        form = combine(form, character)
        word = combine(word, Py_UNICODE_TOLOWER(character))
        if kind != previous_kind:
            shape, previous_kind = combine(shape, kind), kind
        if i < N_PREFIXES:
            prefixes[i] = word >> 32
    # The letter itself, from which the hash of an acronym can be put together.
    prefixes[0] = Py_UNICODE_TOLOWER(text[0]) if length else 0
    for i in range(min(length, N_SUFFIXES)):
        character = text[length - 1 - i]
        character = "0" if Py_UNICODE_ISDIGIT(character) else Py_UNICODE_TOLOWER(character)
        suffix = combine(suffix, character)
        suffixes[i] = suffix >> 32

    # An atom is the high half of a hash, which is the better mixed one.
    row.form, row.word, row.shape = form >> 32, word >> 32, shape >> 32
    row.prefix1, row.prefix2, row.prefix3 = prefixes[0], prefixes[1], prefixes[2]
    row.prefix4, row.prefix5 = prefixes[3], prefixes[4]
    row.suffix1, row.suffix2, row.suffix3 = suffixes[0], suffixes[1], suffixes[2]
    row.suffix4, row.suffix5, row.suffix6 = suffixes[3], suffixes[4], suffixes[5]
    row.class_ = row.subclass = 0
    row.length = bucket(min(length, INT_MAX))
    if has_letter_or_digit:
        row.mark = NO_MARK
    elif text.isspace():
        row.mark = WHITESPACE
    else:
        row.mark = QUOTE if text == '"' else PUNCTUATION
    return cases
