cimport cython


@cython.final
@cython.no_gc
cdef class Node:
    cdef readonly object value
    cdef readonly object key  # Its field, or its number in the list `parent`
    cdef Node parent

    cpdef seconds(self, start, end, double per_second=*)
    cpdef double number(self, time)

    # As `has`, `get`, `field`, `text` and `name`, for those who ask them about every word
    cdef bint has_any(self, tuple keys)
    cdef value_of(self, tuple keys)
    cdef Node field_of(self, tuple keys)
    cdef text_of(self, tuple keys)
    cdef name_of(self, tuple keys)
