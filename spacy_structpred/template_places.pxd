# Saved weights depend on these numbers: changing one needs a new model format.
from libc.stdint cimport uint64_t


cdef inline uint64_t multiplier_at(int place) noexcept nogil:
    """Each place in a template has its own large odd multiplier, so that swapping two values
    changes the key.
    """
    cdef uint64_t[6] multipliers = [
        0x9E3779B97F4A7C15ULL,
        0xC2B2AE3D27D4EB4FULL,
        0x165667B19E3779F9ULL,
        0xD6E8FEB86659FD93ULL,
        0xA0761D6478BD642FULL,
        0xE7037ED1A0B428DBULL,
    ]
    return multipliers[place]
