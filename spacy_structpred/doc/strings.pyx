"""The strings of a Doc's tokens, without the cost of a Token object for each."""

from libc.stdint cimport uint64_t

from spacy.attrs import ORTH, SPACY

cdef enum:
    N_KNOWN = 1 << 16  # Enough for the words and the labels that make up most of any text.
    LONGEST_KNOWN = 64

# By spaCy's string hashes, which are the same in every Vocab. The GIL guards them.
cdef uint64_t known_hashes[N_KNOWN]
cdef list known_strings = [""] * N_KNOWN


def strings_of(const uint64_t[:] hashes, vocab):
    """The string for each value in a column of `Doc.to_array`. For 0 it is the empty one."""
    strings = vocab.strings
    return [string_of(hashes[i], strings) for i in range(hashes.shape[0])]


def joined_text(doc):
    """The same as `doc.text`."""
    cdef const uint64_t[:, :] rows = doc.to_array([ORTH, SPACY]).reshape(-1, 2)
    cdef list parts = []
    strings = doc.vocab.strings
    for i in range(rows.shape[0]):
        parts.append(string_of(rows[i, 0], strings))
        if rows[i, 1]:
            parts.append(" ")
    return "".join(parts)


cdef str string_of(uint64_t key, strings):
    cdef size_t place = key % N_KNOWN
    if known_hashes[place] == key:
        return known_strings[place]
    cdef str string = strings[key]
    if len(string) <= LONGEST_KNOWN:
        known_hashes[place], known_strings[place] = key, string
    return string
