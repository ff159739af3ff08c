from libc.stdint cimport uint32_t


cdef class CompiledEdit:
    cdef str old, new
    cdef uint32_t atom
    cdef bint is_general


cdef class RuleIndex:
    cdef list rules  # Pairs of CompiledEdits, by the rules' numbers.
    cdef dict starts, ends  # Lists of the general ones, by what they replace.
    cdef int longest_start, longest_end

    cdef list starts_for(self, str word)
    cdef list ends_for(self, str word)
