from libc.stdint cimport uint32_t, uint64_t
from libcpp.vector cimport vector


cdef enum:
    NONE = -1
    OFTEN = 3


# The UD relations that the code asks about. NOMINAL stands for those that a noun may have.
cpdef enum Relation:
    OTHER_RELATION
    CASE
    CONJ
    COP
    DET
    FIXED
    FLAT
    GOESWITH
    NUMMOD
    NOMINAL


cdef struct Word:
    uint32_t word, stem, suffix, shape, initial, mark
    uint32_t pos, tag, morph, number, gender, person, prontype, poss, reflex, definite
    uint32_t label, speaker, entity_type
    Relation relation
    int head  # NONE for a root.
    int first_child, next_sibling
    int left, right  # The first and last word of its subtree.
    int sentence, turn
    int quote  # The number of the quotation that it is in, or 0.
    int pair_count  # How often it follows the word before it in this text, up to OFTEN.
    uint64_t hash_before  # The sum over all earlier words, which gives any span's hash.


cdef class Tree:
    cdef int length
    cdef uint32_t genre
    cdef vector[Word] words  # With a blank one before and after the text.

    cdef inline Word* at(self, int index) noexcept nogil:
        """`index` may be one outside the text, or NONE."""
        return &self.words[index + 1]

    cdef int link(self) except -1 nogil
    cdef int count_pairs(self) except -1 nogil
    cdef void number_quotes(self) noexcept nogil
    cdef int find_child(self, int head, Relation relation) noexcept nogil
    cdef int head_of_span(self, int start, int end) noexcept nogil
