# Weights live in one flat table. A feature's hash picks where its row starts, and the row
# has a weight for each class of the task. Rows may overlap and no keys are stored: learning
# works around collisions, and a lookup costs one memory access.
from libc.stdint cimport int8_t, uint32_t, uint64_t
from libcpp.vector cimport vector


cdef extern from "rows.h" nogil:
    const int ROW_LANES
    void add_sums(const float* sums, const uint32_t* offsets, int n, int width, float* totals)
    void prefetch_row(const char* row, int size)


cdef class Weights:
    cdef readonly int bits
    cdef readonly object table
    cdef const char* data
    cdef int item_size
    cdef readonly bint avx2
    # Changes whenever scores may, so that caches of scores know when to forget.
    cdef uint64_t version
    # Feature dropout: rows whose salted hash is under `drop_below` are left out.
    cdef uint32_t drop_below
    cdef uint32_t drop_salt

    cdef void sum_rows(
        self, const uint32_t* rows, int n_rows, int width, float* sums
    ) noexcept nogil
    cdef float sum_cells(self, const uint32_t* cells, int n_cells) noexcept nogil


cdef inline bint is_kept(Weights weights, uint32_t row) noexcept nogil:
    return <uint32_t>(row * weights.drop_salt) >= weights.drop_below


cdef class AveragedWeights(Weights):
    cdef readonly float scale


cdef struct Change:
    uint32_t cell
    float amount


cdef class Delta:
    cdef vector[Change] changes
    cdef vector[int] index

    cdef int add(self, uint32_t cell, float amount) except -1 nogil
    cdef int grow(self) except -1 nogil
    cdef int* slot(self, uint32_t cell) noexcept nogil
    cdef void clear(self) noexcept nogil


cdef class TrainingWeights(Weights):
    cdef float[::1] current
    # Each change times the clock when it was made, from which the average follows.
    cdef float[::1] timed
    cdef double clock  # The number of instances that have been learned from.
    cdef float[::1] squares  # Of all the changes that each cell was offered.

    cdef double dot(self, Delta delta) noexcept nogil
    cdef double damp(self, Delta delta, double damping) noexcept nogil
    cdef void add(self, Delta delta, double step) noexcept nogil
