from libc.stdint cimport uint64_t


cdef str string_of(uint64_t key, strings)
