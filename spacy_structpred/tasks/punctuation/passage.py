"""What the punctuator is given of a text."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from spacy_structpred.text.words import Words, rows_of


def set_of(*members: int) -> np.uint8:
    return np.uint8(sum(1 << member for member in members))


def sets_of(members: np.ndarray) -> np.ndarray:
    """Each alone in a set."""
    return np.uint8(1) << members.astype(np.uint8)


class Choices(NamedTuple):
    """For each word, a set of the marks after it and a set of its cases, as the bits of a byte."""

    marks: np.ndarray
    cases: np.ndarray

    def part(self, piece: slice) -> "Choices":
        return Choices(self.marks[piece], self.cases[piece])


@dataclass(frozen=True)
class Passage:
    words: Words
    starts: np.ndarray  # Those that are known before the search.
    freedom: Choices
    heads: np.ndarray | None = None  # Both are None without trees.
    labels: np.ndarray | None = None

    def __getitem__(self, piece: slice) -> "Passage":
        """A head outside the piece becomes the nearest word in it."""
        heads = rows_of(self.heads, piece)
        if heads is not None:
            heads = heads.clip(piece.start, piece.stop - 1) - np.int32(piece.start)
        words, labels = self.words[piece], rows_of(self.labels, piece)
        return Passage(words, self.starts[piece], self.freedom.part(piece), heads, labels)
