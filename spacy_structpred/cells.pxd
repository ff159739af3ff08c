from libc.stdint cimport int8_t, uint16_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from spacy_structpred.features cimport MAX_ATOMS, Templates
from spacy_structpred.weights cimport Weights


# A template's hash, multiplied out: `base`, and each atom that varies times its factor.
cdef struct Term:
    uint64_t base
    uint64_t factors[MAX_ATOMS]
    uint16_t atoms[MAX_ATOMS]
    uint64_t seed  # What `base` is without any fixed atom.


# What a fixed atom adds to a term's `base`.
cdef struct FixedPart:
    uint64_t factor
    int term, atom


# Scores an option by one weight for each template, as `find_rows` and `sum_cells` would.
#
# A hash is linear in its atoms, so what several options share is worked out once. Averaged weights
# are integers, which may be added in any order. Those of training keep that of the templates.
cdef class CellScorer:
    cdef Templates templates
    cdef Weights weights
    cdef int first, end
    cdef vector[uint32_t] cells

    cdef const int8_t* levels  # NULL in training.
    cdef float scale
    cdef vector[Term] terms  # Those with fewer atoms that vary come first.
    cdef int ends[MAX_ATOMS + 1]  # Of the terms with so many.
    cdef vector[FixedPart] fixed_parts

    cdef int compile(self, int n_fixed) except -1
    # Call this whenever the fixed atoms have changed.
    cdef void fix(self, const uint32_t* atoms) noexcept nogil
    cdef float score(self, const uint32_t* atoms) noexcept nogil
