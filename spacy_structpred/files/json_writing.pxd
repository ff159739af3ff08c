from libcpp.string cimport string


cdef class JsonBuffer:
    cdef string utf8

    cdef int put(self, value) except -1
    cdef int put_string(self, text) except -1
    cdef int put_integer(self, long long number) except -1
    cdef int put_float(self, double number) except -1
    cdef int put_members(self, dict members) except -1
    cdef bytes take(self)
