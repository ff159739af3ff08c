# A move says of one word that it is OUTSIDE every entity, or gives it a type and a Place.

cpdef enum:
    OPEN = -1  # In place of a move: nothing is known of the word.
    OUTSIDE = 0


cdef enum Place:
    ONLY
    FIRST
    INNER
    LAST
    N_PLACES


cdef inline int move_for(int kind, int place) noexcept nogil:
    return 1 + kind * N_PLACES + place


cdef inline int type_of(int move) noexcept nogil:
    return (move - 1) // N_PLACES


cdef inline int place_of(int move) noexcept nogil:
    return (move - 1) % N_PLACES


cdef inline bint leaves_open(int move) noexcept nogil:
    return move > OUTSIDE and (place_of(move) == FIRST or place_of(move) == INNER)
