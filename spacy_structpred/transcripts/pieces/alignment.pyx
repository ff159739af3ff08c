# cython: boundscheck=True, wraparound=True
"""Find a recogniser's words in its text, and cut the text into them."""

from cpython.unicode cimport Py_UNICODE_TOLOWER, PyUnicode_FromKindAndData
from libcpp.vector cimport vector

from spacy_structpred.transcripts.pieces.piece cimport Piece

import re
from unicodedata import normalize

WORD_OR_BLANKS = re.compile(r"\S+\s*|\s+")
# To find the place again after a difference: so many words must match, within so many letters.
_SEARCHES = ((1, 0), (2, 60), (5, 5000))


def places_of(words, str text not None):
    """The start, the end and the word for each that is found, judging by letters and digits."""
    cdef Py_ssize_t n_read = 0, start, end = 0, found, i
    cdef vector[Py_ssize_t] offsets
    for i in range(len(text)):
        if text[i].isalnum():
            offsets.push_back(i)
    offsets.push_back(len(text))
    cdef Piece word
    cdef str letters = _letters(text)
    cdef list keys = [_letters(_composed(word.text)) for word in words], places = []
    for i, word in enumerate(words):
        if not keys[i]:
            mark = word.text.strip()
            start = text.find(mark, end, offsets[n_read])
            if start >= 0:
                end = start + len(mark)
                places.append((start, end, word))
            continue
        found = _search(letters, n_read, keys, i)
        if found >= 0:
            n_read = found + len(keys[i])
            end = offsets[n_read - 1] + 1
            places.append((offsets[found], end, word))
    return places


def cut_at(list places not None, str text not None, Py_ssize_t offset):
    """`text` starts at `offset`. What is left between the places has no times."""
    cdef list parts = []
    cdef Py_ssize_t done = 0, start, end
    cdef Piece word
    for start, end, word in places:
        start, end = start - offset, end - offset
        if end < len(text) and text[end].isspace():
            end += 1
        if done < start:
            parts += _untimed(text[done:start])
        parts.append(word.with_text(text[start:end]))
        done = end
    return parts + _untimed(text[done:])


cdef Py_ssize_t _search(str letters, Py_ssize_t n_read, list keys, Py_ssize_t i):
    """Where key `i` is among the letters that are left, or -1."""
    cdef Py_ssize_t n_words, reach, found
    for n_words, reach in _SEARCHES:
        wanted = "".join(keys[i : i + n_words])
        found = letters.find(wanted, n_read, n_read + reach + len(wanted))
        if found >= 0:
            return found
    return -1


cdef str _composed(str text):
    return text if text.isascii() else normalize("NFC", text)


cdef str _letters(str text):
    """In lower case, and as many as the text has."""
    cdef vector[Py_UCS4] letters
    letters.reserve(len(text))
    for character in text:
        if character.isalnum():
            letters.push_back(Py_UNICODE_TOLOWER(character))
    return PyUnicode_FromKindAndData(sizeof(Py_UCS4), letters.data(), letters.size())


cdef list _untimed(str text):
    return [Piece(part, starts_line=False) for part in WORD_OR_BLANKS.findall(text)]
