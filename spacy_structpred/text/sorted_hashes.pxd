from libc.stdint cimport int64_t, uint32_t, uint64_t

# The hash is the whole of a 32-bit key, and the high half of a 64-bit one.
ctypedef fused Key:
    uint32_t
    uint64_t


cdef inline Py_ssize_t first_place(const Key* keys, Py_ssize_t n, uint32_t wanted) noexcept nogil:
    """Where the first of `n` sorted keys is whose hash is not less than `wanted`.

    Hashes are spread evenly, so their values say where they lie. A few guesses come within a
    cache line of the place, where a binary search would touch a dozen lines.
    """
    cdef int64_t place = 0, seen = 0, low, high, step = 1
    if n == 0:
        return 0
    for _ in range(3):
        place = min(max(place + ((wanted - seen) * n >> 32), 0), n - 1)
        seen = hash_at(keys, place)
    # Steps that double keep the time logarithmic, however bad the guess was.
    low, high = place, place
    while low >= 0 and hash_at(keys, low) >= wanted:
        low, high, step = low - step, low, 2 * step
    while high < n and hash_at(keys, high) < wanted:
        low, high, step = high, high + step, 2 * step
    low, high = max(low, -1), min(high, n)
    while high - low > 1:
        place = (low + high) >> 1
        if hash_at(keys, place) < wanted:
            low = place
        else:
            high = place
    return high


cdef inline uint32_t hash_at(const Key* keys, Py_ssize_t place) noexcept nogil:
    return keys[place] >> 8 * (sizeof(Key) - sizeof(uint32_t))
