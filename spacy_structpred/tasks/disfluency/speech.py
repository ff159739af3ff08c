"""What the disfluency detector is given of a text."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from spacy_structpred.tasks.disfluency.words import written_words
from spacy_structpred.text.words import rows_of


class Wording(NamedTuple):
    """The identities of the words that a language has rules for."""

    conjunction: int = 0
    meant_phrases: tuple[tuple[int, ...], ...] = ()


@dataclass(frozen=True)
class Speech:
    """Each array has a row for each token that is not whitespace."""

    spelling: np.ndarray
    gaps: np.ndarray
    identities: np.ndarray  # Hashes in lower case. Those of `spelling` take all digits for one.
    starts_turn: np.ndarray
    must_stay: np.ndarray
    hints: np.ndarray | None = None
    wording: Wording = field(default_factory=Wording)

    @cached_property
    def words(self) -> np.ndarray:
        """A WORD for each written word, which stays or goes as a whole."""
        return written_words(self)

    def __getitem__(self, tokens: slice) -> "Speech":
        arrays = self.spelling, self.gaps, self.identities, self.starts_turn, self.must_stay
        spelling, gaps, identities, starts_turn, must_stay = (each[tokens] for each in arrays)
        hints = rows_of(self.hints, tokens)
        return Speech(spelling, gaps, identities, starts_turn, must_stay, hints, self.wording)
