"""The rules as the search meets them: the links that it must refuse, and those that it must take.

A mention has a *sort*, which is a number below N_SORTS, and some sorts clash. With knowledge of the
language's pronouns, a sort is the set of the mention's possible Referents. Otherwise it is made of
the mention's kind, gender and number. A name may belong to a *character*.
"""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libcpp.unordered_map cimport unordered_map
from libcpp.vector cimport vector

from spacy_structpred.tasks.coref.characters.narrator cimport (
    Voices,
    add_voices,
    is_somebody_else,
    is_spoken_of,
    mistakes_narrator,
)
from spacy_structpred.tasks.coref.links.guide cimport Candidate, Guide, Summary
from spacy_structpred.tasks.coref.mentions.description cimport (
    FEMALE,
    NOUN_PHRASE,
    PERSON,
    THING,
    Mention,
    Mentions,
    differ,
)
from spacy_structpred.tasks.coref.mentions.tree cimport NONE
from spacy_structpred.tasks.coref.rules.released_bonuses cimport add_head_starts

N_SORTS = 64  # So that a set of them is one integer.


# What a cluster's mentions say about whom it is. It must fit in a Summary.
cdef struct Identity:
    uint64_t sorts
    int character
    Voices voices


@cython.final
cdef class RuleGuide(Guide):
    """`clashes` has for each sort the set of those that it clashes with. Without it, no link is
    refused.

    In prediction, each mention of a voice is bound to the one before it, and with `binds_names` so
    is each name of a character. Training binds nothing, so that the weights learn those links too.
    With `minds_things`, a thing that may be called `she` is still neither `I` nor `you`. The first
    `n_listed` characters are a user's, and stay apart in any language.
    """

    cdef Mentions mentions
    cdef const Mention* items
    cdef vector[uint64_t] clashes
    cdef vector[int] bonds
    cdef bint refuses, are_names_exclusive, is_predicting, binds_names, minds_things, has_bonuses
    cdef int n_listed

    def __init__(
        self,
        Mentions mentions not None,
        clashes,
        bint are_names_exclusive,
        bint is_predicting=False,
        bint binds_names=False,
        bint minds_things=False,
        int n_listed=0,
        bint has_bonuses=False,
    ):
        cdef unordered_map[uint32_t, int] latest_name, latest_voice
        cdef int i
        self.mentions, self.items = mentions, mentions.items.data()
        self.refuses, self.are_names_exclusive = clashes is not None, are_names_exclusive
        self.is_predicting, self.binds_names, self.n_listed = is_predicting, binds_names, n_listed
        self.minds_things = minds_things and not mentions.are_inflected
        self.has_bonuses = has_bonuses
        if self.refuses:
            if len(clashes) != N_SORTS:
                raise ValueError("There must be a set of clashes for each sort.")
            self.clashes = clashes
        self.bonds.assign(mentions.items.size(), NONE)
        for i in range(<int>mentions.items.size()):
            if self.is_named(i):
                self.bind(i, &latest_name[self.items[i].character])
            elif self.is_voiced(i):
                self.bind(i, &latest_voice[self.items[i].voice])

    cdef inline bint is_named(self, int mention) noexcept nogil:
        return self.binds_names and self.items[mention].character

    cdef inline bint is_voiced(self, int mention) noexcept nogil:
        return self.is_predicting and self.items[mention].voice

    cdef inline void bind(self, int mention, int* latest) noexcept nogil:
        """`latest` is one above its mention, so that 0 is none."""
        self.bonds[mention], latest[0] = latest[0] - 1, mention + 1

    cdef bint keeps(self, int mention, bint is_kept) noexcept nogil:
        cdef bint is_named = self.is_named(mention)
        if self.is_voiced(mention) and self.items[mention].atoms.in_speech and not is_named:
            return False  # The voices of a quote wait until its speaker is found.
        if self.refuses and self.items[mention].is_empty:
            return False
        return is_kept or is_named or self.is_voiced(mention)

    cdef int bound_to(self, int mention) noexcept nogil:
        return self.bonds[mention]

    cdef bint refuses_link(self, int mention, int antecedent) noexcept nogil:
        if not self.refuses:
            return False
        cdef const Mention* own = &self.items[mention]
        cdef const Mention* other = &self.items[antecedent]
        cdef Identity alone = Identity(0, 0, Voices(0, 0))
        add_identity(&alone, other)
        if antecedent == own.subject or self.contradicts(own, &alone):
            return True
        if is_spoken_of(other, own) or is_spoken_of(own, other) or mistakes_narrator(own, other):
            return True
        if self.minds_things and (own.role and is_a_thing(other) or other.role and is_a_thing(own)):
            return True
        if own.owner == NONE or other.owner == NONE:
            return False
        return are_other_owners(&self.items[own.owner], &self.items[other.owner])

    cdef int apart_from(self, int mention) noexcept nogil:
        return self.items[mention].subject if self.refuses else NONE

    cdef bint refuses_cluster(self, int mention, const Summary* cluster) noexcept nogil:
        return self.refuses and self.contradicts(&self.items[mention], <const Identity*>cluster)

    cdef void summarize(self, int mention, Summary* cluster) noexcept nogil:
        add_identity(<Identity*>cluster, &self.items[mention])

    cdef inline bint contradicts(self, const Mention* own, const Identity* cluster) noexcept nogil:
        if self.clashes[own.atoms.sort] & cluster.sorts:
            return True
        if differ(own.character, cluster.character):
            if self.are_names_exclusive or max(own.character, cluster.character) <= self.n_listed:
                return True
        return is_somebody_else(own, cluster.voices)

    cdef void add_bonuses(
        self, int mention, const Candidate* links, int n_links, float* scores
    ) noexcept nogil:
        if self.has_bonuses and self.bonds[mention] == NONE:
            add_head_starts(self.items, mention, links, n_links, scores)


cdef inline void add_identity(Identity* cluster, const Mention* mention) noexcept nogil:
    cluster.sorts |= 1ULL << mention.atoms.sort
    cluster.character = cluster.character or mention.character
    add_voices(&cluster.voices, mention)


cdef inline bint is_a_thing(const Mention* mention) noexcept nogil:
    """Such as a ship, which can be a person only as a `she`."""
    cdef int referents = mention.referents
    return mention.atoms.kind == NOUN_PHRASE and referents & THING and referents & PERSON == FEMALE


cdef inline bint are_other_owners(const Mention* a, const Mention* b) noexcept nogil:
    """His wife is not her wife, and one quote's `my mother` is seldom anybody else's."""
    cdef bint is_quoted = a.atoms.in_speech or b.atoms.in_speech
    return not a.referents & b.referents or is_quoted and a.voice != b.voice
