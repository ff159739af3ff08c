"""The two Docs of a training example, and how the words of one lie on those of the other."""

from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example

from spacy_structpred.doc.arrays.words import DocWords


@dataclass
class DocPair:
    """An Example without its copies of the words, which take as much memory as a third Doc."""

    predicted: Doc
    reference: Doc

    @classmethod
    def of(cls, example: Example) -> "DocPair":
        return cls(example.predicted, example.reference)

    def example(self) -> Example:
        return Example(self.predicted, self.reference)


AnyExample = Example | DocPair


def carry_extents(extents: np.ndarray, words: DocWords, others: DocWords) -> np.ndarray:
    """Map rows of start and end from `words` to the `others` that cover the same characters."""
    if words.has_same_words(others):
        return extents
    (starts, ends), bounds = words.character_bounds[extents].T, others.character_bounds
    carried = [np.searchsorted(bounds, starts, side="right") - 1, np.searchsorted(bounds, ends)]
    return np.column_stack(carried).astype(np.int32)


def overlapping_words(words: DocWords, others: DocWords) -> np.ndarray:
    """For each of `words`, the one of `others` in which its first character lies."""
    if words.has_same_words(others):
        return np.arange(len(words))
    starts, other_starts = words.character_bounds[:-1], others.character_bounds[:-1]
    return np.searchsorted(other_starts, starts, side="right") - 1
