from libc.stdint cimport uint32_t
from libcpp.vector cimport vector


cdef enum:
    NONE = -1
    ROOT = -2


# What templates can ask of a word, in the order of TOKEN_COLUMNS.
cdef struct Token:
    uint32_t word, tag, pos, morph, shape, stem, suffix, ending
    uint32_t case, number, gender, person, verbform, prontype


# How many words of each kind come before a position.
cdef struct Counts:
    int marks, quotes, verbs, conjunctions


# What comes next from a position on, for a parser that must guess whether a clause starts.
cdef struct Outlook:
    int verb  # The next one, or NONE if it is far off.
    uint32_t lead  # The phrases up to that verb.
    uint32_t to_mark  # The next punctuation mark, and roughly how far it is.


cdef class Tokens:
    cdef int length
    cdef vector[Token] rows
    cdef vector[Counts] before
    cdef vector[Outlook] outlooks

    cdef inline const Token* at(self, int index) noexcept nogil:
        """`index` may also be NONE or ROOT."""
        return &self.rows[index - ROOT]

    cdef inline int neighbor(self, int index, int offset) noexcept nogil:
        return index + offset if index >= 0 and 0 <= index + offset < self.length else NONE

    cdef void look_ahead(self) noexcept nogil
    cdef bint is_marker(self, int index) noexcept nogil
    cdef uint32_t role(self, int index, int marker) noexcept nogil
    cdef uint32_t role_bit(self, int index, int marker) noexcept nogil
    cdef uint32_t* write_pair(self, int first, int second, uint32_t* atoms) noexcept nogil


cdef inline uint32_t* write_token(Tokens tokens, int index, uint32_t* atoms) noexcept nogil:
    (<Token*>atoms)[0] = tokens.at(index)[0]
    return atoms + sizeof(Token) // sizeof(uint32_t)
