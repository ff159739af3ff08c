from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from spacy_structpred.tasks.parsing.advice cimport Advice


cdef enum:
    NONE = -1
    ROOT = -2


# What templates can ask of a word.
cdef struct Token:
    uint32_t word, tag, pos, morph, shape, stem, suffix, ending, class_, subclass
    uint32_t case, number, gender, person, verbform, prontype


# What they can ask of two words that an arc might join.
cdef struct PairAtoms:
    uint32_t distance, marks_between, verbs_between, conjunctions_between, quotes_between
    uint32_t agreement, same_word


# How many words of each kind come before a position.
cdef struct Counts:
    int marks, quotes, verbs, conjunctions


# Only the piece in focus is laid out. Its words are numbered from 0, and it has `length` of them.
cdef class Tokens:
    cdef const uint32_t[:, ::1] spelling, tags
    cdef int first, length
    cdef vector[Token] rows
    cdef vector[Counts] before
    cdef Advice advice  # None without a context model.

    cdef inline const Token* at(self, int index) noexcept nogil:
        """`index` may also be NONE or ROOT."""
        return &self.rows[index - ROOT]

    cdef inline int neighbor(self, int index, int offset) noexcept nogil:
        return index + offset if index >= 0 and 0 <= index + offset < self.length else NONE

    cdef int focus(self, piece) except -1
    cdef bint is_marker(self, int index) noexcept nogil
    cdef uint32_t role(self, int index, int marker) noexcept nogil
    cdef uint32_t role_bit(self, int index, int marker) noexcept nogil
    cdef void compare(self, int first, int second, PairAtoms* atoms) noexcept nogil
