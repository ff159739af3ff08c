"""Turn rows of keys into rows of values, computing each distinct row once."""

from libc.stdint cimport uint32_t, uint64_t
from libcpp.vector cimport vector

from spacy_structpred.hashing cimport combine

import numpy as np

cdef enum:
    # More than any treebank has tags, and still only a few megabytes.
    MAX_ROWS = 1 << 15
    FIRST_SLOTS = 1 << 8


cdef struct Slot:
    uint64_t key
    int end  # Of its row in `values`. It is 0 in an empty slot.


cdef class RowCache:
    cdef int n_columns
    # The GIL guards them. At most half of the slots are in use.
    cdef vector[Slot] slots
    cdef vector[uint32_t] values

    def __init__(self, int n_columns):
        self.n_columns = n_columns
        self.slots.resize(FIRST_SLOTS)

    def lookup(self, const uint64_t[:, :] keys, compute):
        """`compute(*row_of_keys)` must give the same values whenever it is called."""
        result = np.empty((keys.shape[0], self.n_columns), dtype=np.uint32)
        cdef uint32_t[:, ::1] rows = result
        cdef Py_ssize_t i, column
        cdef uint64_t key
        cdef int end
        for i in range(keys.shape[0]):
            key = 0
            for column in range(keys.shape[1]):
                key = combine(key, keys[i, column])
            end = self.slot_of(key).end
            if not end:
                end = self.add(key, compute(*[keys[i, column] for column in range(keys.shape[1])]))
            for column in range(self.n_columns):
                rows[i, column] = self.values[end - self.n_columns + column]
        return result

    cdef int add(self, uint64_t key, vector[uint32_t] row) except -1:
        cdef size_t n_rows = self.values.size() // self.n_columns
        cdef vector[Slot] known
        if <int>row.size() != self.n_columns:
            raise ValueError(f"A row must have {self.n_columns} values.")
        if n_rows >= MAX_ROWS:
            self.values.clear()
            self.slots.assign(self.slots.size(), Slot(0, 0))
        elif 2 * n_rows >= self.slots.size():
            known.swap(self.slots)
            self.slots.resize(2 * known.size())
            for slot in known:
                if slot.end:
                    self.slot_of(slot.key)[0] = slot
        self.values.insert(self.values.end(), row.begin(), row.end())
        self.slot_of(key)[0] = Slot(key, self.values.size())
        return self.values.size()

    cdef inline Slot* slot_of(self, uint64_t key) noexcept:
        """The slot that has the key, or else an empty one."""
        cdef size_t mask = self.slots.size() - 1, place = key & mask
        while self.slots[place].end and self.slots[place].key != key:
            place = (place + 1) & mask
        return &self.slots[place]
