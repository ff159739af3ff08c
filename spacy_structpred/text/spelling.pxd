# The columns of `spell`'s result, in the order of SPELLING_COLUMNS.
cdef enum:
    FORM
    WORD
    SHAPE
    LENGTH
    PREFIX1
    PREFIX2
    PREFIX3
    PREFIX4
    PREFIX5
    SUFFIX1
    SUFFIX2
    SUFFIX3
    SUFFIX4
    SUFFIX5
    SUFFIX6
    MARK
    CLASS
    SUBCLASS
    N_SPELLING_COLUMNS


# The values of the MARK column.
cpdef enum Mark:
    NO_MARK
    WHITESPACE
    PUNCTUATION
    QUOTE
