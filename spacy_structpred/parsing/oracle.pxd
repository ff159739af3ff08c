from spacy_structpred.parsing.transitions cimport State, Subtree, Timing


cdef class Oracle:
    cdef const int[::1] heads, labels
    cdef const unsigned char[::1] starts
    cdef const int[::1] n_dependents, projective_rank, component
    cdef Timing timing

    cdef int transitions(self, const State* state) except -1 nogil
    cdef int within_sentence(self, const State* state) except -1 nogil
    cdef int arc(self, const State* state) noexcept nogil
    cdef bint is_complete(self, const Subtree* item) noexcept nogil
    cdef bint is_out_of_order(self, const State* state) noexcept nogil
    cdef bint has_new_word(self, const State* state) noexcept nogil
