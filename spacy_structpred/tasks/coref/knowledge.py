"""What the rules know of words without training: nouns, first names, titles and pronouns."""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from spacy_structpred.storage.model_file import ModelFile, ModelFileError, read_model
from spacy_structpred.tasks.coref.facts import FACT_COLUMNS, Facts
from spacy_structpred.tasks.coref.mentions.description import Referent
from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words

_KIND = "knowledge file"
_N_REFERENT_COLUMNS = FACT_COLUMNS.index("title")


class Knowledge(Facts):
    """A row of `nicknames` has the hashes of a nickname and of a name that it stands for.

    By default nothing is known.
    """

    def __init__(self, words: ArrayLike = (), facts: ArrayLike = (), nicknames: ArrayLike = ()):
        self.words = np.array(words, np.uint32)
        self.facts = np.array(facts, np.uint8, order="C").reshape(-1, len(FACT_COLUMNS))
        self.nicknames = np.array(nicknames, np.uint32).reshape(-1, 2)
        super().__init__(self.words, self.facts)
        if self.facts[:, :_N_REFERENT_COLUMNS].max(initial=0) > Referent.ANYTHING:
            raise ValueError("A word has an unknown referent.")
        self.formal_names: dict[int, list[int]] = {}
        for nickname, name in self.nicknames.tolist():
            self.formal_names.setdefault(nickname, []).append(name)

    def with_facts(self, column: str, values: Mapping[str, int]) -> "Knowledge":
        """A copy in which each of these words has its value in this column."""
        hashes = _hashes(values)
        words = np.union1d(self.words, hashes)
        facts = np.zeros((len(words), len(FACT_COLUMNS)), np.uint8)
        facts[words.searchsorted(self.words)] = self.facts
        facts[words.searchsorted(hashes), FACT_COLUMNS.index(column)] = list(values.values())
        return Knowledge(words, facts, self.nicknames)

    def with_nicknames(self, pairs: Iterable[tuple[str, str]]) -> "Knowledge":
        return Knowledge(self.words, self.facts, _hashes(word for pair in pairs for word in pair))

    def save(self, file: ModelFile) -> None:
        # Column by column, the facts compress to a third.
        facts, nicknames = self.facts.T.ravel(), self.nicknames.ravel()
        file.arrays.update(known_words=self.words, known_facts=facts, nicknames=nicknames)

    @classmethod
    def load(cls, file: ModelFile) -> "Knowledge":
        words, facts = file.array("known_words", np.uint32), file.array("known_facts", np.uint8)
        if len(facts) != len(words) * len(FACT_COLUMNS):
            raise ModelFileError("its knowledge of words is malformed")
        rows = facts.reshape(len(FACT_COLUMNS), len(words)).T
        return cls(words, rows, file.array("nicknames", np.uint32))

    def to_bytes(self) -> bytes:
        file = ModelFile(_KIND)
        self.save(file)
        return file.to_bytes()

    @classmethod
    def from_bytes(cls, data: bytes, origin: str) -> "Knowledge":
        return read_model(data, origin, {_KIND: cls.load})


def _hashes(words: Iterable[str]) -> np.ndarray:
    return spell_words(list(words))[:, SPELLING_COLUMNS.index("word")]
