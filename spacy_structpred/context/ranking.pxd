from libc.stdint cimport int16_t, uint8_t
from libcpp.vector cimport vector

from spacy_structpred.context.kernel cimport Kernel
from spacy_structpred.context.window cimport Window


cdef struct Columns:
    int start, stop


cdef class Ranking:
    cdef readonly int n_outputs
    cdef Columns wanted_head, as_head, arc_kind, boundary, tag, label, entity, mark, case
    cdef int reach
    cdef vector[uint8_t] arc_kinds

    cdef int write(
        self, const Kernel* kernel, const int16_t* outputs, const Window* window
    ) except -1 nogil
