from libc.stdint cimport uint8_t, uint32_t


# One or more tokens, such as "didn't" or "follow-up".
cdef struct Word:
    int first, stop
    uint32_t identity
    uint32_t mark  # The form of the punctuation after it, or 0.
    uint8_t starts_turn, is_quoted, must_stay


cdef const Word* first_word(words) except NULL
