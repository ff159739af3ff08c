# Saved weights depend on these functions: changing one needs a new model format.
from libc.stdint cimport uint32_t, uint64_t


cdef inline uint64_t combine(uint64_t key, uint64_t value) noexcept nogil:
    """Mix `value` into `key`. The multiplier is 2**64 over the golden ratio, which spreads
    neighbouring values far apart. The addend keeps a key of 0 from staying 0, and the shift
    brings the well-mixed high bits down to the low ones.
    """
    key = (key ^ value) * 0x9E3779B97F4A7C15ULL + 0x632BE59BD9B4E019ULL
    return key ^ (key >> 29)


cdef inline uint32_t atom_of(uint64_t first, uint64_t second) noexcept nogil:
    """One 32-bit feature value for a pair of values."""
    return combine(combine(0, first), second) >> 32


cdef inline uint64_t set_bit(uint32_t value) noexcept nogil:
    """The bit that stands for a hashed value in a set of 64 bits. Values may share a bit."""
    return 1ULL << value % 61  # The largest prime that fits.


cdef inline uint32_t agree(uint32_t a, uint32_t b) noexcept nogil:
    """0 if either value is missing, 1 if they differ, and 2 if they are the same."""
    return 1 + (a == b) if a and b else 0


cdef inline uint32_t bucket(int count) noexcept nogil:
    """0 to 4 as they are, then 5-7, 8-11, 12-19, 20-39, 40-79 and more."""
    cdef int large = (count >= 8) + (count >= 12) + (count >= 20) + (count >= 40) + (count >= 80)
    return min(count, 5) + large
