from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from spacy_structpred.features cimport StateReader
from spacy_structpred.tasks.punctuation.syntax cimport Syntax


cdef struct State:
    int position
    int sentence_start, clause_start  # A clause starts after any mark.
    int mark1, case1, case2  # What was chosen for the last word, and for the one before it.


cdef struct WordAtoms:
    uint32_t word, prefix3, suffix3, shape, length
    uint32_t tag, pos, label
    uint32_t habit, frequency  # From the lexicon: see usage.py.
    uint32_t free_marks, pause  # Which marks may follow the word, and the silence that does.
    # From the context model: its best guess, and with it the second best and the lead.
    uint32_t mark, mark_odds, case, case_odds, entity, boundary


cdef class PunctuationReader(StateReader):
    cdef vector[WordAtoms] words  # With blank rows before and after the text.
    cdef vector[Syntax] syntax

    cdef int add_trees(self, passage) except -1
    cdef int add_hints(self, hints) except -1
    cdef int add_pauses(self, const float[::1] pauses) except -1
