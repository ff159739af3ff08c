"""Turn rows of keys into rows of values, computing each distinct row once."""

from cython.operator cimport dereference
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy
from libcpp.unordered_map cimport unordered_map
from libcpp.vector cimport vector

from spacy_structpred.hashing cimport combine

import numpy as np

cdef enum:
    MAX_ROWS = 20000  # More than any treebank has tags, and still only a few megabytes.


cdef class RowCache:
    cdef int n_columns
    cdef unordered_map[uint64_t, vector[uint32_t]] rows  # The GIL guards it.

    def __init__(self, int n_columns):
        self.n_columns = n_columns

    def lookup(self, const uint64_t[:, :] keys, compute):
        """`compute(*row_of_keys)` must give the same values whenever it is called."""
        result = np.empty((keys.shape[0], self.n_columns), dtype=np.uint32)
        cdef uint32_t[:, ::1] values = result
        cdef Py_ssize_t i, column
        cdef uint64_t key
        cdef vector[uint32_t] row
        cdef size_t row_size = self.n_columns * sizeof(uint32_t)
        for i in range(keys.shape[0]):
            key = 0
            for column in range(keys.shape[1]):
                key = combine(key, keys[i, column])
            found = self.rows.find(key)
            if found == self.rows.end():
                row = np.array(compute(*keys[i]), np.uint32).reshape(self.n_columns).tolist()
                if self.rows.size() >= MAX_ROWS:
                    self.rows.clear()
                self.rows[key] = row
                found = self.rows.find(key)
            memcpy(&values[i, 0], dereference(found).second.data(), row_size)
        return result
