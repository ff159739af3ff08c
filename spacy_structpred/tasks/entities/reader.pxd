from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from spacy_structpred.features cimport StateReader


cdef struct State:
    int position
    int start  # Of the entity that is open. If none is, it equals `position`.
    int move1
    uint32_t name  # A hash of the open entity's words so far.


cdef struct WordAtoms:
    uint32_t word, form, shape, length, prefix3, suffix2, suffix3, suffix4
    uint32_t class_, subclass
    uint32_t among_capitals  # Whether there are any nearby, so that a name would have one too.
    # From the context model: its best guess, and with it the second best and the lead.
    uint32_t entity, entity_odds, case, case_odds, tag, label, mark, boundary
    uint32_t head, head_word  # Where its likeliest head lies, and which word that is.


cdef class EntityReader(StateReader):
    cdef vector[WordAtoms] words  # With blank rows before and after the text.
    # For each word, by how much its hint says that it is in no entity. Empty without hints.
    cdef vector[int] outside_leads

    cdef void note_capitals(self) noexcept
    cdef int add_hints(self, hints) except -1
    cdef uint32_t name_with(self, const State* state) noexcept nogil
