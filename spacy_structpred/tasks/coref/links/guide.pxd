# All that rules can say to the search. Nothing else in this folder knows that there are any.
#
# A Guide is about one document, whose mentions are known by their numbers. This class rules
# nothing out and adds nothing, so with it the search is the plain latent-tree model.
# rules/constraints.pyx has the one subclass.
from libc.stdint cimport uint64_t


# A link that a mention may take.
cdef struct Candidate:
    int antecedent
    int rank  # Its place, from 1, among the candidates that suit the anaphor. 0 if it does not.
    int subject_rank  # The same among subjects that are in direct speech just if the anaphor is.
    int contrast  # How it suits the anaphor beside the nouns that are near. See contrasts.pxd.


# What a guide remembers of a cluster. It starts as zeros, and the search only carries it along.
cdef struct Summary:
    uint64_t room[3]


cdef class Guide:
    # Before the search:
    # Whether a mention may have candidates and be one. `is_kept` is what the filter says.
    cdef bint keeps(self, int mention, bint is_kept) noexcept nogil
    # The antecedent that a mention must take, or NONE.
    cdef int bound_to(self, int mention) noexcept nogil
    cdef bint refuses_link(self, int mention, int antecedent) noexcept nogil

    # During the search. In training, a gold link is allowed whatever the next two say.
    # An earlier mention whose cluster this one cannot join, or NONE.
    cdef int apart_from(self, int mention) noexcept nogil
    cdef bint refuses_cluster(self, int mention, const Summary* cluster) noexcept nogil
    # Called for each mention of a cluster, in text order.
    cdef void summarize(self, int mention, Summary* cluster) noexcept nogil

    # Change the local scores of a mention's links, which come nearest first. This alone is no
    # constraint, and is here only for rules/released_bonuses.pxd.
    cdef void add_bonuses(
        self, int mention, const Candidate* links, int n_links, float* scores
    ) noexcept nogil
