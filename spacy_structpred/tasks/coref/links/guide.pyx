"""The guide of a search without rules. guide.pxd says what each method is asked."""

from spacy_structpred.tasks.coref.mentions.tree cimport NONE


cdef class Guide:
    cdef bint keeps(self, int mention, bint is_kept) noexcept nogil:
        return is_kept

    cdef int bound_to(self, int mention) noexcept nogil:
        return NONE

    cdef bint refuses_link(self, int mention, int antecedent) noexcept nogil:
        return False

    cdef int apart_from(self, int mention) noexcept nogil:
        return NONE

    cdef bint refuses_cluster(self, int mention, const Summary* cluster) noexcept nogil:
        return False

    cdef void summarize(self, int mention, Summary* cluster) noexcept nogil:
        pass

    cdef void add_bonuses(
        self, int mention, const Candidate* links, int n_links, float* scores
    ) noexcept nogil:
        pass
