"""Look up what is known of a word. knowledge.py makes and stores the table."""

from libcpp.vector cimport vector

from spacy_structpred.tasks.coref.mentions.description cimport (
    ANYTHING,
    FEMALE,
    MALE,
    PERSON,
    SEVERAL,
    THING,
    THINGS,
)
from spacy_structpred.text.spelling cimport Spelling

import numpy as np

from spacy_structpred.tasks.coref.mentions.agreement import NUMBERS

cdef enum:
    LOW_BITS = 18  # Of a hash. A few English words share the rest.

cdef Fact NO_FACT = Fact(0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
FACT_COLUMNS = tuple(<dict>NO_FACT)

cdef vector[int] REFERENTS_OF_GENDER = [ANYTHING & ~THINGS, MALE, FEMALE, THING, PERSON]
cdef int N_NUMBERS = len(NUMBERS), PLURAL = NUMBERS.index("Plur")


cdef class Facts:
    """`words` has sorted hashes, and `facts` a row of FACT_COLUMNS for each."""

    def __init__(self, words, facts):
        if facts.shape != (len(words), len(FACT_COLUMNS)):
            raise ValueError("There must be a row of facts for each word.")
        self.word_view, self.fact_view = words, facts
        self.starts = words.searchsorted(np.arange(0, 2**32 + 1, 2**LOW_BITS)).astype(np.intc)
        self.has_pronouns = facts[:, FACT_COLUMNS.index("as_pronoun")].any()

    def have_role(self, const uint32_t[:, ::1] spelling, int role):
        """Whether each word has it."""
        result = np.empty(len(spelling), np.uint8)
        cdef uint8_t[::1] has_role = result
        cdef int i
        with nogil:
            for i in range(len(spelling)):
                has_role[i] = self.of((<const Spelling*>&spelling[i, 0]).word).role & role != 0
        return result.view(bool)

    cdef Fact of(self, uint32_t word) noexcept nogil:
        cdef int place
        for place in range(self.starts[word >> LOW_BITS], self.starts[(word >> LOW_BITS) + 1]):
            if self.word_view[place] == word:
                return (<const Fact*>&self.fact_view[place, 0])[0]
        return NO_FACT


cdef int told_referents(Fact fact) noexcept nogil:
    """Those of the gender and the number that a user's table gives the word."""
    if fact.told % N_NUMBERS == PLURAL:
        return SEVERAL
    return REFERENTS_OF_GENDER[fact.told // N_NUMBERS % REFERENTS_OF_GENDER.size()]
