from libc.stdint cimport uint64_t
from libcpp.unordered_map cimport unordered_map
from libcpp.vector cimport vector

from spacy_structpred.tasks.coref.links.guide cimport Candidate, Guide
from spacy_structpred.tasks.coref.mentions.description cimport Mention, Mentions


cdef struct IndexEntry:
    int mention
    int previous  # The entry before it with the same key.


cdef class Candidates:
    cdef Mentions mentions
    # Those of mention i are items[bounds[i] : bounds[i + 1]], nearest first.
    cdef vector[Candidate] items
    cdef vector[int] bounds
    # A bound mention has one candidate, and must take it.
    cdef vector[unsigned char] is_bound
    cdef Guide guide

    cdef unordered_map[uint64_t, int] latest_entry  # Counted from 1, so that a new key has none.
    cdef vector[IndexEntry] entries
    cdef vector[int] found
    cdef int n_matches
    cdef bint has_contrasts

    cdef int find(self, int number, const unsigned char* kept, int window) except -1 nogil
    cdef bint needs_whole_window(self, const Mention* mention) noexcept nogil
    cdef int use_keys(self, int number) except -1 nogil
    cdef int use_parts(self, int number) except -1 nogil
    cdef int look_up(self, uint64_t key) except -1 nogil
    cdef int follow(self, int entry) except -1 nogil
    cdef int enter(self, uint64_t key, int number) except -1 nogil
    cdef int add_found(self, int number) except -1 nogil
