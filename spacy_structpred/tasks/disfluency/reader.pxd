from libc.stdint cimport uint32_t
from libcpp.vector cimport vector

from spacy_structpred.features cimport StateReader
from spacy_structpred.text.spelling cimport Spelling


cdef enum:
    LONGEST_STRETCH = 12  # Of words that go together.


cdef struct State:
    int position
    int start  # Of the stretch that is being left out. It is `position` if there is none.
    int kept  # The last word that stays, or -1.


cdef struct WordAtoms:
    uint32_t word, stem  # The stem of "it's" is "it".
    uint32_t shape, length, is_cut, is_quoted
    uint32_t after  # The mark that follows, or the end of the turn.
    uint32_t is_filler, before_filler
    # From the context model
    uint32_t tag, tags, label, head, boundary, mark
    # How far on the word comes again, and how many words are the same from there on.
    uint32_t echo, echo_length
    uint32_t near_echo, tag_echo  # The same for a word that starts with it, and for its tag.
    uint32_t source  # How far back it was said.


cdef struct Entry:
    WordAtoms atoms
    const Spelling* spelling
    int previous, following  # The nearest words of the turn that are no fillers, or -1.
    int since_filler


cdef class DisfluencyReader(StateReader):
    cdef object speech  # It owns the spellings.
    cdef vector[Entry] storage
    cdef Entry* entries  # Entry -1 is blank.
    cdef int n_words

    cdef bint is_verbatim(self, int word) noexcept nogil
    cdef int add_hints(self) except -1
    cdef void find_echoes(self, int word) noexcept nogil
