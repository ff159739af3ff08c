# The clusters that a path of the search has built.
#
# A state finds any earlier mention's cluster through a trie that it shares with its
# ancestors, and stores only the branches that it changed.
from libc.stdint cimport uint32_t, uint64_t
from libcpp.vector cimport vector

from spacy_structpred.tasks.coref.links.guide cimport Guide, Summary
from spacy_structpred.tasks.coref.mentions.description cimport Mention, Mentions


cdef struct Entity:
    int first, latest, size
    int pronoun  # Its latest, or NONE.
    uint32_t shape  # The kinds of its last four mentions, in two bits each.
    # Sets, as bits. Bit 0, for unknown, is set only in `persons`.
    uint32_t genders, numbers, persons
    uint64_t heads, names
    Summary summary
    int character  # That of its first mention that has one.
    int referents  # Those that all its mentions allow.
    int subject, noun  # Its latest of each, or NONE. A name is a noun too.
    int gold  # In training, the gold cluster of its first mention that has one, or NONE.
    float salience  # At its latest mention.


# A level of the trie takes two bits of a mention's number.
cdef struct Branch:
    const void* children[4]


# Room for two paths through the trie follows a state in memory.
cdef struct State:
    int position
    int antecedent  # Of the mention before `position`, or NONE.
    Entity entity  # The cluster that this link made.
    uint64_t signature
    const Branch* trie


# What templates can ask of the antecedent's cluster.
cdef struct ClusterAtoms:
    uint32_t size, shape, start, distance, sentences, is_latest, genders, numbers, persons
    uint32_t has_head, names, pronoun, speakers, first_type, first_head, first_match
    uint32_t latest_path, latest_form, grand_head, grand_form
    uint32_t referents, is_named, salience, subject, sense, name_type, noun_distance, is_ahead
    uint32_t fit


cdef class Entities:
    cdef Mentions mentions
    cdef Guide guide
    cdef const int[::1] gold
    cdef int depth
    cdef vector[Entity] singles  # Each mention as a cluster by itself.

    cdef int state_size(self) noexcept nogil
    cdef void link(self, const State* state, int antecedent, State* successor) noexcept nogil
    cdef const Entity* entity_of(self, const State* state, int mention) noexcept nogil
    cdef void describe(self, const State* state, int antecedent, ClusterAtoms* atoms) noexcept nogil
    cdef void add_to(self, Entity* entity, int mention) noexcept nogil
    cdef float salience_at(self, const Entity* entity, const Mention* mention) noexcept nogil
    cdef const State* look_up(self, const State* state, int mention) noexcept nogil
    cdef void enter(self, State* state, int mention, Branch* room) noexcept nogil
