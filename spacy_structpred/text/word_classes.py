"""Classes of words that behave alike, found by clustering word vectors."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from spacy_structpred.storage.model_file import ModelFile, ModelFileError
from spacy_structpred.text.spelling import (
    SPELLING_COLUMNS,
    SUBCLASS_BITS,
    spell_words,
    with_classes,
)

_WORD = SPELLING_COLUMNS.index("word")
_N_CLASSES, _N_SUBCLASSES = 48, 512
# The commonest words are enough to place the centres.
_N_CLUSTERED = 30_000
_N_ROUNDS = 12  # Of k-means.


@dataclass(frozen=True)
class WordClasses:
    """By default there are none."""

    words: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint32))  # Sorted hashes
    classes: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int32))  # Both in one

    def __bool__(self) -> bool:
        return len(self.words) > 0

    @classmethod
    def of(cls, words: Sequence[str], rows: np.ndarray, vectors: np.ndarray) -> "WordClasses":
        """Word i has `vectors[rows[i]]`. Of words that differ only in case, the first counts."""
        vectors = _normalized(vectors)
        centres = _centres(vectors[:_N_CLUSTERED], _N_SUBCLASSES)
        subclasses = _nearest(vectors, centres)
        classes = _nearest(centres, _centres(centres, _N_CLASSES))[subclasses]
        hashes, firsts = np.unique(spell_words(words)[:, _WORD], return_index=True)
        both = (1 + classes) << SUBCLASS_BITS | (1 + subclasses)
        return cls(hashes, both[rows[firsts]].astype(np.int32))

    def added_to(self, spelling: np.ndarray) -> np.ndarray:
        return with_classes(spelling, self.words, self.classes) if self else spelling

    def save(self, file: ModelFile) -> None:
        if self:
            file.arrays.update(classed_words=self.words, word_classes=self.classes)

    @classmethod
    def load(cls, file: ModelFile) -> "WordClasses":
        if not {"classed_words", "word_classes"} & file.arrays.keys():
            return cls()
        words = file.array("classed_words", np.uint32)
        classes = file.array("word_classes", np.int32)
        if len(words) != len(classes):
            raise ModelFileError("its word classes are malformed")
        return cls(words, classes)


def _centres(points: np.ndarray, count: int) -> np.ndarray:
    """k-means by cosine, from a fixed seed."""
    chosen = np.random.RandomState(0).permutation(len(points))[:count]
    centres = points[chosen]
    for _ in range(_N_ROUNDS):
        sums = np.zeros_like(centres)
        np.add.at(sums, _nearest(points, centres), points)
        centres = _normalized(sums)
    return centres


def _nearest(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    parts = np.array_split(points, 1 + len(points) // _N_CLUSTERED)
    return np.concatenate([(part @ centres.T).argmax(axis=1) for part in parts])


def _normalized(vectors: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / np.maximum(lengths, 1e-12)  # A vector of zeros stays one.
