from libc.stdint cimport int16_t, uint8_t
from libcpp.vector cimport vector

from spacy_structpred.context.hints cimport Hint
from spacy_structpred.context.kernel cimport Kernel


cdef struct Columns:
    int start, stop


cdef class Ranking:
    cdef readonly int n_outputs
    cdef Columns wanted_head, as_head, arc_kind, boundary, tag, label, entity, mark, case
    cdef int reach
    cdef vector[uint8_t] arc_kinds

    cdef int write(
        self, const Kernel* kernel, const int16_t* outputs, int n_words, int first, int end,
        Hint* hints
    ) except -1 nogil
