from libcpp.vector cimport vector

from spacy_structpred.tasks.parsing.transitions cimport State, Subtree, Timing


# The values of the `oracle` setting.
cpdef enum Kind:
    EAGER
    LAZY
    MINIMAL
    ND_SWAP
    ND_ALL


cdef struct Item:
    int word, n_missing


cdef class Oracle:
    cdef Kind kind
    cdef const int[::1] heads, labels
    cdef const unsigned char[::1] starts
    cdef const int[::1] n_dependents, projective_rank, component
    cdef const int[::1] first_swap
    cdef const int[:, ::1] swaps
    cdef Timing timing
    cdef vector[Item] stack, buffer

    cdef int transitions(self, const State* state) except -1 nogil
    cdef int within_sentence(self, const State* state) except -1 nogil
    cdef bint is_planned_swap(self, const State* state) noexcept nogil
    cdef int can_shift(self, const State* state) except -1 nogil
    cdef Item item(self, const Subtree* subtree) noexcept nogil
    cdef int front(self, const State* state) noexcept nogil
    cdef int arc(self, const State* state) noexcept nogil
    cdef bint is_complete(self, const Subtree* item) noexcept nogil
    cdef bint is_out_of_order(self, const State* state) noexcept nogil
    cdef bint has_new_word(self, const State* state) noexcept nogil
