from libc.stdint cimport uint32_t, uint64_t
from libcpp.vector cimport vector

from spacy_structpred.text.spelling cimport Spelling


cdef enum:
    NONE = -1
    OFTEN = 3


# The UD relations that the code asks about. NOMINAL stands for those that a noun may have.
cpdef enum Relation:
    OTHER_RELATION
    CASE
    CONJ
    COP
    DET
    FIXED
    FLAT
    GOESWITH
    NUMMOD
    NOMINAL


# What a word is to its head, for the rules that refuse a link. spaCy's English labels count too.
cpdef enum Function:
    OTHER_FUNCTION
    SUBJECT
    OBJECT
    EXPLETIVE
    CLAUSE
    RELATIVE_CLAUSE
    COMPOUND
    APPOSITION
    OBLIQUE
    DEPENDENT_VERB


# What the context model takes a word to be a part of. The first two are no name.
cpdef enum NameType:
    UNKNOWN_TYPE
    NO_NAME
    PERSON_NAME
    ORGANIZATION_NAME
    PLACE_NAME
    PEOPLE_NAME
    TIME_NAME
    OTHER_NAME
    IS_SURE  # A bit beside any of them.


cdef struct Word:
    uint32_t word, stem, suffix, shape, initial, mark
    uint32_t base  # In a text with stems, where `word` is the stem. Otherwise 0.
    uint32_t pos, tag, number, gender, person, prontype, poss, reflex, definite
    uint32_t label, speaker, entity_type
    Relation relation
    Function function
    int name_type
    int head  # NONE for a root.
    int first_child, next_sibling
    int left, right  # The first and last word of its subtree.
    int sentence, turn
    int quote  # The number of the quotation that it is in, or 0.
    int speech  # The same for direct speech, with any kind of marks.
    int pair_count  # How often it follows the word before it in this text, up to OFTEN.
    uint64_t hash_before  # The sum over all earlier words, which gives any span's hash.


cdef class Tree:
    cdef int length
    cdef uint32_t genre
    cdef const uint32_t[:, ::1] spelling
    cdef vector[Word] words  # With a blank one before and after the text.

    cdef inline Word* at(self, int index) noexcept nogil:
        """`index` may be one outside the text, or NONE."""
        return &self.words[index + 1]

    cdef inline const Spelling* spelled(self, int index) noexcept nogil:
        return <const Spelling*>&self.spelling[index, 0]

    cdef int link(self) except -1 nogil
    cdef int count_pairs(self) except -1 nogil
    cdef void number_quotes(self) noexcept nogil
    cdef int number_speech(self, const int[:, :] quotes) except -1
    cdef int find_function(self, int head, Function function) noexcept nogil
    cdef int find_child(self, int head, Relation relation) noexcept nogil
    cdef int head_of_span(self, int start, int end) noexcept nogil
