"""Weight tables: floats while they learn, and their average in a byte for prediction."""

cimport cython
from libc.math cimport fabs, lrint

import numpy as np

from spacy_structpred.settings import MAX_BITS, MIN_BITS


cdef extern from "rows_avx2.h" nogil:
    bint can_use_avx2()
    void sum_rows[Weight](bint, const Weight*, const uint32_t*, int, int, float, float*)


MAX_ROW_WIDTH = 4096

# Six bits and a sign lose no accuracy, and 512 such weights add up within 16 bits.
cdef double LARGEST_LEVEL = 63
# Weights that are all below this count as zero, because their scale would not fit a float.
cdef double NEGLIGIBLE = 1e-30

cdef enum:
    FIRST_INDEX_SIZE = 1024  # Of a Delta. It must be a power of two.


def table_size(int bits):
    """A row may start in the last cell, so the table runs on for one row more."""
    if not MIN_BITS <= bits <= MAX_BITS:
        raise ValueError(f"A table has {MIN_BITS} to {MAX_BITS} bits, not {bits}.")
    return (1 << bits) + MAX_ROW_WIDTH


cdef class Weights:
    """What scoring needs of a table."""

    def __cinit__(self):
        self.avx2 = can_use_avx2()

    cdef void sum_rows(
        self, const uint32_t* rows, int n_rows, int width, float* sums
    ) noexcept nogil:
        pass

    cdef float sum_cells(self, const uint32_t* cells, int n_cells) noexcept nogil:
        return 0


@cython.final
cdef class AveragedWeights(Weights):
    """Read-only weights, each `scale` times an integer. Threads may share them."""

    def __init__(self, int bits, table, float scale):
        cdef const int8_t[::1] cells = table
        if cells.shape[0] != table_size(bits):
            raise ValueError(f"A table of {bits} bits cannot have {cells.shape[0]} cells.")
        if max(int(table.max()), -int(table.min())) > LARGEST_LEVEL:
            raise ValueError("A weight is out of range.")
        if not 0 < scale < 1e9:
            raise ValueError(f"The scale of a table cannot be {scale}.")
        self.bits, self.table, self.scale = bits, table, scale
        self.data, self.item_size = <const char*>&cells[0], sizeof(int8_t)

    cdef void sum_rows(
        self, const uint32_t* rows, int n_rows, int width, float* sums
    ) noexcept nogil:
        sum_rows[int8_t](self.avx2, <const int8_t*>self.data, rows, n_rows, width, self.scale, sums)

    cdef float sum_cells(self, const uint32_t* cells, int n_cells) noexcept nogil:
        cdef int i, total = 0
        for i in range(n_cells):
            total += (<const int8_t*>self.data)[cells[i]]
        return total * self.scale


@cython.final
cdef class TrainingWeights(Weights):
    """The weights that updates change, and the running sums for their average."""

    def __init__(self, int bits, AveragedWeights start=None):
        self.bits = bits
        self.current = self.table = np.zeros(table_size(bits), dtype=np.float32)
        self.timed = np.zeros(table_size(bits), dtype=np.float32)
        self.squares = np.zeros(table_size(bits), dtype=np.float32)
        self.data, self.item_size = <const char*>&self.current[0], sizeof(float)
        if start is not None:
            np.multiply(start.table, np.float32(start.scale), out=self.table)

    def averaged(self):
        """The mean of the weights as they stood after each instance.

        A change at time t of T was there for T - t instances, so it lacks t / T of its amount.
        """
        table = np.empty(self.current.shape[0], dtype=np.int8)
        cdef int8_t[::1] levels = table
        cdef double per_tick = 1 / max(self.clock, 1), largest = 0, scale
        cdef Py_ssize_t i
        with nogil:
            for i in range(levels.shape[0]):
                largest = max(largest, fabs(self.current[i] - self.timed[i] * per_tick))
            scale = <float>(largest / LARGEST_LEVEL) if largest > NEGLIGIBLE else 1
            for i in range(levels.shape[0]):
                levels[i] = lrint((self.current[i] - self.timed[i] * per_tick) / scale)
        return AveragedWeights(self.bits, table, scale)

    cdef void sum_rows(
        self, const uint32_t* rows, int n_rows, int width, float* sums
    ) noexcept nogil:
        sum_rows[float](self.avx2, &self.current[0], rows, n_rows, width, 1, sums)

    cdef float sum_cells(self, const uint32_t* cells, int n_cells) noexcept nogil:
        cdef int i
        cdef float total = 0
        for i in range(n_cells):
            total += self.current[cells[i]]
        return total

    cdef double dot(self, Delta delta) noexcept nogil:
        cdef double total = 0
        for change in delta.changes:
            total += self.current[change.cell] * change.amount
        return total

    cdef double damp(self, Delta delta, double damping) noexcept nogil:
        """Shrink the changes to cells that have changed much already, as AdaGrad does.

        Return the new `delta` times the old one: the margin that a step of 1 gains.
        """
        cdef double norm = 0, rate = 1
        cdef Change* change
        cdef size_t i
        for i in range(delta.changes.size()):
            change = &delta.changes[i]
            if damping and change.amount:
                self.squares[change.cell] += change.amount * change.amount
                rate = 1 / (1 + damping * self.squares[change.cell])
            norm += rate * change.amount * change.amount
            change.amount *= rate
        return norm

    cdef void add(self, Delta delta, double step) noexcept nogil:
        for change in delta.changes:
            if change.amount:
                self.current[change.cell] += step * change.amount
                self.timed[change.cell] += step * change.amount * self.clock
        self.version += 1


@cython.final
cdef class Delta:
    """A sparse vector over the table's cells: gold features minus predicted ones."""

    cdef int add(self, uint32_t cell, float amount) except -1 nogil:
        if 2 * self.changes.size() >= self.index.size():  # Half full, it keeps probes short.
            self.grow()
        cdef int* slot = self.slot(cell)
        if slot[0] < 0:
            self.changes.push_back(Change(cell, 0))
            slot[0] = self.changes.size() - 1
        self.changes[slot[0]].amount += amount
        return 0

    cdef int grow(self) except -1 nogil:
        cdef size_t i
        self.index.assign(max(<size_t>FIRST_INDEX_SIZE, 2 * self.index.size()), -1)
        for i in range(self.changes.size()):
            self.slot(self.changes[i].cell)[0] = i
        return 0

    cdef int* slot(self, uint32_t cell) noexcept nogil:
        """Open addressing: where `cell` is in the index, or where it would go."""
        cdef size_t mask = self.index.size() - 1
        cdef size_t at = (cell * 0x9E3779B97F4A7C15ULL >> 32) & mask  # As in `combine`.
        while self.index[at] >= 0 and self.changes[self.index[at]].cell != cell:
            at = (at + 1) & mask
        return &self.index[at]

    cdef void clear(self) noexcept nogil:
        # Newest first, so that no probe sequence is cut before it is followed.
        while not self.changes.empty():
            self.slot(self.changes.back().cell)[0] = -1
            self.changes.pop_back()
