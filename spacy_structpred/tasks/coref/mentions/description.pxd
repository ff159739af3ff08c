from libc.stdint cimport uint32_t, uint64_t
from libcpp.vector cimport vector

from spacy_structpred.tasks.coref.mentions.tree cimport Tree, Word


cdef enum Kind:
    NOUN_PHRASE = 1
    NAME
    PRONOUN


# What templates can ask of a mention. Where an atom holds several small values, the factors
# between them only keep them apart.
cdef struct Atoms:
    uint32_t kind, type, form, head, stem, suffix, tag, shape, string
    uint32_t first, last, prev, next, prev_tag, next_tag, determiner, marker
    uint32_t label, governor, governor_tag, path, frame, clause
    uint32_t length, place, in_quotes, entity, number, gender, person, usage, seen, repeats
    uint32_t pairs, string_repeats
    uint32_t sort, sense, name_type, leaning, fame, in_speech, ahead, function


cdef struct Mention:
    Atoms atoms
    int start, end, head
    int sentence, quote, turn
    uint32_t speaker, numeral, acronym
    uint64_t core  # A hash of its words, without determiners, markers and punctuation.
    # Sets of words, as one bit for each: those that carry meaning, and those of its name.
    uint64_t content, name
    # Numbered as in agreement.py, with 0 for unknown.
    int gender, number, person
    bint is_coordination, has_determiner

    # Only a model with Knowledge fills in the rest. constraints.pxd explains them.
    int referents, character
    uint32_t voice
    int role  # SPEAKER, HEARER or 0.
    int subject  # The mention that it is the object of a verb beside, or NONE.
    int owner  # Its possessive, or NONE.
    int character_ahead  # That of a subject which follows a pronoun, and which it may stand for.
    bint is_organization, is_circumstance
    bint is_empty  # It refers to nothing, or is only a part of a name.


cdef class Mentions:
    cdef Tree tree
    cdef vector[Mention] items
    cdef bint are_inflected  # Whether two forms of a noun may have to be told by their letters.

    cdef void describe(self, Mention* mention, const unsigned char* usages) noexcept nogil
    cdef void read_words(self, Mention* mention) noexcept nogil
    cdef int count_repeats(self) except -1 nogil


# By the word's morphology alone.
cdef int gender_of(const Word* word) noexcept nogil
cdef int number_of(const Word* word) noexcept nogil


cdef inline uint64_t word_bit(uint32_t word) noexcept nogil:
    """The bit that stands for a word in a set. Words may share a bit."""
    return 1ULL << (word & 63)
