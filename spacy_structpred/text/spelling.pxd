from libc.stdint cimport uint32_t


# A row of `spell`'s result. Digits count as 0, and all but `form` and `shape` as lower case.
cdef struct Spelling:
    uint32_t form, word, shape, length
    uint32_t prefix1, prefix2, prefix3, prefix4, prefix5  # 0 if the word is shorter.
    uint32_t suffix1, suffix2, suffix3, suffix4, suffix5, suffix6
    uint32_t mark
    uint32_t class_, subclass  # 0, until WordClasses fills them in.


cpdef enum Mark:
    NO_MARK
    WHITESPACE
    PUNCTUATION
    QUOTE
