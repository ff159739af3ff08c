# A task declares its atoms once, as the fields of a struct, and templates know them by the
# names of those fields. Every field is a uint32_t, or a struct of them.


# Memory for a struct of this size, in which each field holds its own position.
cdef const void* numbered(size_t size) except NULL
