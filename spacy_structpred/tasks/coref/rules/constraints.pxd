# The links that the search refuses, however well they score.
#
# A mention has a *sort*, which is a number below 64, and some sorts clash. With Knowledge of the
# language's pronouns, a sort is the set of the mention's possible Referents. Otherwise it is made
# of the mention's kind, gender and number. A name may belong to a *character*, and `I` has the
# *voice* of its speaker. A cluster has one of each at most.
from libc.stdint cimport uint32_t, uint64_t

from spacy_structpred.tasks.coref.knowledge cimport HEARER
from spacy_structpred.tasks.coref.mentions.description cimport PRONOUN, Mention


cpdef enum:
    N_SORTS = 64


# What a cluster's mentions say about whom it is.
cdef struct Identity:
    uint64_t sorts  # A set
    int character
    uint32_t voice
    uint32_t teller  # The `teller_of` its latest third-person pronoun that has one.


cdef class Constraints:
    cdef uint64_t clashes[N_SORTS]  # For each sort, the set of those that it clashes with.
    cdef bint are_names_exclusive

    cdef inline bint refuse(self, const Mention* mention, Identity identity) noexcept nogil:
        if self.clashes[mention.atoms.sort] & identity.sorts:
            return True
        if self.are_names_exclusive and differ(mention.character, identity.character):
            return True
        if differ(mention.voice, identity.voice):
            return True
        if mention.role and teller_of(mention) and teller_of(mention) == identity.teller:
            return True  # Whom a speaker has called `she` is not that speaker's `I` or `you`.
        # Nobody is `you` or `she` to herself.
        return (
            mention.atoms.kind == PRONOUN
            and (mention.role == HEARER or mention.person == 3)
            and not mention.atoms.in_speech
            and identity.voice != 0
            and identity.voice == mention.speaker
        )


cdef inline bint differ(uint32_t a, uint32_t b) noexcept nogil:
    return a and b and a != b


cdef inline uint32_t teller_of(const Mention* mention) noexcept nogil:
    """One above its speaker, so that a narrator has one too. Inside a quote there is none."""
    return 0 if mention.atoms.in_speech else mention.speaker + 1


cdef inline Identity identity_of(const Mention* mention) noexcept nogil:
    cdef Identity identity = Identity(0, 0, 0, 0)
    add_identity(&identity, mention)
    return identity


cdef inline void add_identity(Identity* identity, const Mention* mention) noexcept nogil:
    identity.sorts |= 1ULL << mention.atoms.sort
    identity.character = identity.character or mention.character
    identity.voice = identity.voice or mention.voice
    if mention.person == 3 and teller_of(mention):
        identity.teller = teller_of(mention)
