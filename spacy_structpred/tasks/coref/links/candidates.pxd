from libc.stdint cimport uint32_t, uint64_t
from libcpp.unordered_map cimport unordered_map
from libcpp.vector cimport vector

from spacy_structpred.tasks.coref.rules.constraints cimport Constraints
from spacy_structpred.tasks.coref.mentions.description cimport Mention, Mentions


cdef struct Candidate:
    int antecedent
    int rank  # Its place, from 1, among the candidates that suit the anaphor. 0 if it does not.
    int subject_rank  # The same among subjects that are in direct speech just if the anaphor is.
    float head_start  # For a kind of link that is commoner in life than in the corpora.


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
    cdef Constraints constraints

    cdef unordered_map[uint64_t, int] latest_entry
    cdef vector[IndexEntry] entries
    cdef vector[int] found
    cdef int n_matches

    cdef int find(self, int number, const unsigned char* kept, int window) except -1 nogil
    cdef int bind(self, int number, uint64_t key) except -1 nogil
    cdef bint needs_whole_window(self, const Mention* mention) noexcept nogil
    cdef int use_keys(self, int number) except -1 nogil
    cdef int use_parts(self, int number) except -1 nogil
    cdef int look_up(self, uint64_t key) except -1 nogil
    cdef int enter(self, uint64_t key, int number) except -1 nogil
    cdef bint is_impossible(self, const Mention* mention, int antecedent) noexcept nogil
    cdef int add_found(self, int number) except -1 nogil
