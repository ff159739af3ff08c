"""Turn rows of keys into rows of values, computing each distinct row once."""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from spacy_structpred.hashing cimport combine

import numpy as np

cdef enum:
    MAX_ROWS = 20000  # More than any treebank has tags, and still only a few megabytes.


cdef class RowCache:
    cdef int n_columns
    cdef dict rows

    def __init__(self, int n_columns):
        self.n_columns, self.rows = n_columns, {}

    def lookup(self, const uint64_t[:, :] keys, compute):
        """`compute(*row_of_keys)` must give the same values whenever it is called."""
        result = np.empty((keys.shape[0], self.n_columns), dtype=np.uint32)
        cdef uint32_t[:, ::1] values = result
        cdef Py_ssize_t i, column
        cdef uint64_t key
        cdef bytes row
        for i in range(keys.shape[0]):
            key = 0
            for column in range(keys.shape[1]):
                key = combine(key, keys[i, column])
            row = self.rows.get(key)
            if row is None:
                if len(self.rows) >= MAX_ROWS:
                    self.rows.clear()
                computed = np.array(compute(*keys[i]), dtype=np.uint32).reshape(self.n_columns)
                row = self.rows[key] = computed.tobytes()
            memcpy(&values[i, 0], <const char*>row, len(row))
        return result
