from libc.stdint cimport uint32_t
from libcpp.unordered_map cimport unordered_map
from libcpp.vector cimport vector


cdef struct Use:
    int figure, count


cdef struct Uses:
    int total
    vector[Use] by_figure


cdef class Wording:
    cdef unordered_map[uint32_t, Uses] uses
    cdef vector[int] n_words  # For each figure.
    cdef int total
    # Of the words that were last weighed: for each figure, the evidence of those that it has used.
    cdef vector[float] evidence
    cdef vector[int] weighed_figures
    cdef int n_weighed

    cdef int add(self, int figure, const uint32_t* words, int n_words) except -1 nogil
    cdef int weigh(self, const uint32_t* words, int n_words) except -1 nogil
    cdef float likeness(self, int figure) noexcept nogil
    cdef uint32_t habit(self, int figure, uint32_t word) noexcept nogil
