from libc.stdint cimport int8_t, uint8_t, uint32_t, uint64_t
from libcpp.vector cimport vector


cdef struct Slot:
    uint32_t value
    int row  # 0 in an empty slot.


# The rows of one atom's values, in a hash table that is at most half full.
cdef struct AtomRows:
    int column, unknown_row, first_slot
    uint32_t slot_mask


cdef class Embedding:
    cdef readonly int width
    cdef const int8_t[:, ::1] vectors
    cdef vector[AtomRows] atoms
    cdef vector[Slot] slots

    cdef Slot* slot_of(self, const AtomRows* atom, uint32_t value) noexcept nogil
    cdef void write(self, const uint32_t* spelling, int place, uint8_t* units) noexcept nogil
    cdef uint64_t key_of(self, const uint32_t* spelling, int place) noexcept nogil
