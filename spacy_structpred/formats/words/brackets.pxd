cimport cython


@cython.final
cdef class Bracket:
    cdef readonly Py_ssize_t cluster, start, end  # The last two are its mention's.
    cdef readonly bint opens, closes
