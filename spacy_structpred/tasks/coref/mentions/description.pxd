from libc.stdint cimport int8_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from spacy_structpred.tasks.coref.mentions.tree cimport Tree, Word


cdef enum:
    MEANING_SIZE = 16
    MEANING_STEPS = 24  # In a unit, so that each number of a vector fits in a byte.
    LOGIT = MEANING_STEPS * MEANING_STEPS  # In the product of two


cdef enum Kind:
    NOUN_PHRASE = 1
    NAME
    PRONOUN


# What a mention may stand for, as a set of bits. A company, which is `it` or `they`, has two.
cpdef enum Referent:
    MALE = 1
    FEMALE = 2
    SOMEONE = 4  # One person, for whom `they` may stand.
    THING = 8
    PEOPLE = 16
    THINGS = 32
    PERSON = MALE | FEMALE | SOMEONE
    GROUP = THING | PEOPLE
    SEVERAL = PEOPLE | THINGS
    ANYTHING = PERSON | THING | SEVERAL


# What templates can ask of a mention. Where an atom holds several small values, the factors
# between them only keep them apart.
cdef struct Atoms:
    uint32_t kind, type, form, head, stem, suffix, tag, shape, string
    uint32_t first, last, prev, next, prev_tag, next_tag, determiner, marker
    uint32_t label, governor, governor_tag, path, frame, clause
    uint32_t length, place, in_quotes, entity, number, gender, person, usage, seen, repeats
    uint32_t pairs, string_repeats, name_type, in_speech, function
    uint32_t base, base_seen, ending, verb, agency, since_dash  # 0 in a text without stems.
    uint32_t sort, sense, leaning, fame, ahead  # 0 in a model without rules.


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
    bint is_coordination, has_determiner, is_definite
    int8_t meaning[MEANING_SIZE]  # From affinities.pyx, or else zeros.
    # In a text with stems: the word that inflection.pyx finds, and how many dashes came before.
    int binder, n_dashes

    # Features compare these. In a model without rules, they are ANYTHING, 0 and 0.
    int referents
    int character  # The person whose name it is.
    int character_ahead  # That of a subject which follows a pronoun, and which it may stand for.

    # Only the rules write and read the rest.
    uint32_t voice
    int role  # SPEAKER, HEARER or 0.
    int subject  # The mention that it is the object of a verb beside, or NONE.
    int owner  # Its possessive, or NONE.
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


cdef inline bint differ(uint32_t a, uint32_t b) noexcept nogil:
    """0 is unknown, and differs from nothing."""
    return a and b and a != b


cdef inline int product(const Mention* a, const Mention* b) noexcept nogil:
    cdef int i, total = 0
    for i in range(MEANING_SIZE):
        total += a.meaning[i] * b.meaning[i]
    return total


cdef inline uint32_t fit_of(const Mention* pronoun, const Mention* noun) noexcept nogil:
    """How well the noun would do in the pronoun's place, in half logits. 0 if that is not known."""
    cdef int half = LOGIT // 2, fit = product(pronoun, noun)
    if fit == 0 or pronoun.person != 3 or noun.atoms.kind == PRONOUN:
        return 0
    return 1 + min(max(fit + 5 * half, 0) // half, 10)
