"""Feature values that follow from how a word is written."""

from cpython.unicode cimport (
    Py_UNICODE_ISALPHA,
    Py_UNICODE_ISDIGIT,
    Py_UNICODE_ISUPPER,
    Py_UNICODE_TOLOWER,
)
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy
from libcpp.vector cimport vector

from spacy_structpred.hashing cimport bucket, combine

from unicodedata import normalize

import numpy as np

SPELLING_COLUMNS = (
    "form",
    "word",
    "shape",
    "length",
    *(f"prefix{length}" for length in range(1, 6)),
    *(f"suffix{length}" for length in range(1, 7)),
    "mark",
    # 0, until WordClasses fills them in
    "class",
    "subclass",
)

cdef enum:
    RECENT_WORDS = 4096
    FEWEST_CAPITALS = 3  # Fewer words may be acronyms.

cdef enum:
    LOWER = 1
    UPPER = 2

# Typography must not change a result.
cdef dict PLAIN_PUNCTUATION = str.maketrans("‘’‚`´“”„«»–—", "'''''\"\"\"\"\"--") | {0x2026: "..."}


def spell(const uint64_t[:] keys, strings):
    """One row of SPELLING_COLUMNS for each word, given as a key to look up in `strings`.

    In a text that is all in capitals, case tells nothing, so it is read as lower case.
    """
    rows = np.empty((keys.shape[0], N_SPELLING_COLUMNS), dtype=np.uint32)
    if fill(rows, keys, strings, False):
        fill(rows, keys, strings, True)
    return rows


cdef bint fill(uint32_t[:, ::1] columns, const uint64_t[:] keys, strings, bint lower) except -1:
    """Return whether the text is all in capitals."""
    cdef int cases, n_upper = 0
    cdef bint has_lower = False
    cdef vector[Py_ssize_t] recent = vector[Py_ssize_t](min(RECENT_WORDS, 2 * len(keys)), -1)
    cdef Py_ssize_t i, slot
    for i in range(keys.shape[0]):
        slot = keys[i] % recent.size()
        if recent[slot] >= 0 and keys[recent[slot]] == keys[i]:
            memcpy(&columns[i, 0], &columns[recent[slot], 0], columns.strides[0])
        else:
            cases = describe(strings[keys[i]], &columns[i, 0], lower)
            n_upper += cases == UPPER
            has_lower |= cases & LOWER != 0
            recent[slot] = i
    return n_upper >= FEWEST_CAPITALS and not has_lower


def spell_words(words):
    return spell(np.arange(len(words), dtype=np.uint64), words)


cdef int describe(str text, uint32_t* row, bint lower) except -1:
    """Return the cases of its letters."""
    cdef int cases = 0
    cdef uint64_t form = 0, word = 0, shape = 0, suffix = 0
    cdef Py_UCS4 character, kind, previous_kind = 0
    cdef bint has_letter_or_digit = False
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
        if i <= PREFIX5 - PREFIX1:
            row[PREFIX1 + i] = word >> 32
    # The letter itself, from which the hash of an acronym can be put together.
    row[PREFIX1] = Py_UNICODE_TOLOWER(text[0]) if length else 0
    for i in range(max(length, 1), PREFIX5 - PREFIX1 + 1):
        row[PREFIX1 + i] = 0
    for i in range(SUFFIX6 - SUFFIX1 + 1):
        if i < length:
            character = text[length - 1 - i]
            character = "0" if Py_UNICODE_ISDIGIT(character) else Py_UNICODE_TOLOWER(character)
            suffix = combine(suffix, character)
        row[SUFFIX1 + i] = suffix >> 32 if i < length else 0

    row[FORM], row[WORD], row[SHAPE] = form >> 32, word >> 32, shape >> 32
    row[CLASS] = row[SUBCLASS] = 0
    row[LENGTH] = bucket(min(length, 100))
    if has_letter_or_digit:
        row[MARK] = NO_MARK
    elif text.isspace():
        row[MARK] = WHITESPACE
    else:
        row[MARK] = QUOTE if text == '"' else PUNCTUATION
    return cases
