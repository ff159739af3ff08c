"""What a model knows of words without training: nouns, first names, titles and pronouns."""

cimport cython

import numpy as np

from spacy_structpred.storage.model_file import ModelFile, ModelFileError, read_model
from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words

cdef enum:
    LOW_BITS = 18  # Of a hash. A few English words share the rest.

cdef Fact NO_FACT = Fact(0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
FACT_COLUMNS = tuple(<dict>NO_FACT)

_KIND = "knowledge file"
_WORD = SPELLING_COLUMNS.index("word")
_N_REFERENT_COLUMNS = FACT_COLUMNS.index("title")


def _hashes(words):
    return spell_words(list(words))[:, _WORD]


@cython.final
cdef class Knowledge:
    """`words` has sorted hashes, and `facts` a row of FACT_COLUMNS for each. A row of `nicknames`
    has the hashes of a nickname and of a name that it stands for. By default nothing is known.
    """

    def __init__(self, words=(), facts=(), nicknames=()):
        self.word_view = self.words = np.array(words, np.uint32)
        self.fact_view = self.facts = np.array(facts, np.uint8).reshape(-1, len(FACT_COLUMNS))
        self.nicknames = np.array(nicknames, np.uint32).reshape(-1, 2)
        if len(self.words) != len(self.facts):
            raise ValueError("There must be a row of facts for each word.")
        if (self.facts[:, :_N_REFERENT_COLUMNS] > ANYTHING).any():
            raise ValueError("A word has an unknown referent.")
        self.starts = self.words.searchsorted(np.arange(0, 2**32 + 1, 2**LOW_BITS)).astype(np.intc)
        self.has_pronouns = self.facts[:, FACT_COLUMNS.index("as_pronoun")].any()
        self.formal_names = {}
        for nickname, name in self.nicknames.tolist():
            self.formal_names.setdefault(nickname, []).append(name)

    def with_facts(self, column, values):
        """A copy in which each word of the dict `values` has its value in this column."""
        hashes = _hashes(values)
        words = np.union1d(self.words, hashes)
        facts = np.zeros((len(words), len(FACT_COLUMNS)), np.uint8)
        facts[words.searchsorted(self.words)] = self.facts
        facts[words.searchsorted(hashes), FACT_COLUMNS.index(column)] = list(values.values())
        return Knowledge(words, facts, self.nicknames)

    def with_nicknames(self, pairs):
        return Knowledge(self.words, self.facts, _hashes(word for pair in pairs for word in pair))

    def have_role(self, const uint32_t[:, ::1] spelling, int role):
        """Whether each word has it."""
        result = np.empty(len(spelling), np.uint8)
        cdef uint8_t[::1] has_role = result
        cdef int i, column = _WORD
        with nogil:
            for i in range(len(spelling)):
                has_role[i] = self.of(spelling[i, column]).role & role != 0
        return result.view(bool)

    cdef Fact of(self, uint32_t word) noexcept nogil:
        cdef int place
        for place in range(self.starts[word >> LOW_BITS], self.starts[(word >> LOW_BITS) + 1]):
            if self.word_view[place] == word:
                return (<const Fact*>&self.fact_view[place, 0])[0]
        return NO_FACT

    def save(self, file):
        # Column by column, the facts compress to a third.
        facts, nicknames = self.facts.T.ravel(), self.nicknames.ravel()
        file.arrays.update(known_words=self.words, known_facts=facts, nicknames=nicknames)

    @staticmethod
    def load(file):
        words, facts = file.array("known_words", np.uint32), file.array("known_facts", np.uint8)
        if len(facts) != len(words) * len(FACT_COLUMNS):
            raise ModelFileError("its knowledge of words is malformed")
        rows = np.ascontiguousarray(facts.reshape(len(FACT_COLUMNS), len(words)).T)
        return Knowledge(words, rows, file.array("nicknames", np.uint32))

    def to_bytes(self):
        file = ModelFile(_KIND)
        self.save(file)
        return file.to_bytes()

    @staticmethod
    def from_bytes(data, origin):
        return read_model(data, origin, {_KIND: Knowledge.load})
