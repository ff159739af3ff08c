from libc.stdint cimport uint32_t, uint64_t
from libcpp.vector cimport vector


# That a string was `count` times a word that took a rule, or with IS_LEMMA a lemma.
cdef struct Record:
    int rule, pos, tag, count
    bint has_capitals  # In the word's lemma.


cpdef enum:
    IS_LEMMA = -1
    # The lexicon has room for only this much of a tag's hash.
    TAG_MASK = 255


cdef class Records:
    cdef const uint64_t[::1] entries, own_entries
    cdef const int[::1] counts, own_counts

    cdef int find(self, uint32_t string, vector[Record]& found) except -1
