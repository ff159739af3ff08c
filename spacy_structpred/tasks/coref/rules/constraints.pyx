"""The links that the search refuses. constraints.pxd says which they are."""

cimport cython

import numpy as np


@cython.final
cdef class Constraints:
    """`clashes` says for each pair of sorts whether they clash."""

    def __init__(self, clashes, bint are_names_exclusive):
        if clashes.shape != (N_SORTS, N_SORTS):
            raise ValueError("There must be a value for each pair of sorts.")
        self.clashes = np.packbits(clashes, bitorder="little").view("<u8").tolist()
        self.are_names_exclusive = are_names_exclusive
