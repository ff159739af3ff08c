"""How often each word had each tag in training."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from spacy_structpred.storage.model_file import ModelFile, ModelFileError

# An unknown word may have any tag that was seen with a word as rare as this.
_RARE_COUNT = 3


@dataclass(frozen=True)
class Lexicon:
    # Sorted, with the word's hash in the high half and the tag's number in the low half.
    entries: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint64))
    counts: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int32))

    @classmethod
    def of(cls, words: np.ndarray, tags: np.ndarray) -> "Lexicon":
        entries, counts = np.unique(_entries(words, tags), return_counts=True)
        return cls(entries, counts.astype(np.int32))

    @classmethod
    def total(cls, parts: Sequence["Lexicon"]) -> "Lexicon":
        entries, places = np.unique(np.concatenate([p.entries for p in parts]), return_inverse=True)
        counts = np.bincount(places, np.concatenate([p.counts for p in parts]), len(entries))
        return cls(entries, counts.astype(np.int32))

    def merged(self, other: "Lexicon", combine: np.ufunc) -> "Lexicon":
        entries = np.union1d(self.entries, other.entries)
        counts = np.zeros(len(entries), np.int32)
        counts[np.searchsorted(entries, self.entries)] = self.counts
        places = np.searchsorted(entries, other.entries)
        counts[places] = combine(counts[places], other.counts)
        return Lexicon(entries, counts)

    def without(self, part: "Lexicon") -> "Lexicon":
        """The entries for the words of `part`, as if `part` itself had never been counted."""
        words = np.unique(part.words)
        first, end = np.searchsorted(self.words, words), np.searchsorted(self.words, words, "right")
        sizes = end - first
        # The ranges from `first` to `end`, one after the other.
        places = np.repeat(end - np.cumsum(sizes), sizes) + np.arange(sizes.sum())
        entries, counts = self.entries[places], self.counts[places]
        counts[np.searchsorted(entries, part.entries)] -= part.counts
        return Lexicon(entries[counts > 0], counts[counts > 0])

    @cached_property
    def words(self) -> np.ndarray:
        return (self.entries >> np.uint64(32)).astype(np.uint32)

    @cached_property
    def tags(self) -> np.ndarray:
        return self.entries.astype(np.uint32).view(np.int32)

    @cached_property
    def open_tags(self) -> np.ndarray:
        """The tags that rare words had; all tags if no word is rare."""
        is_rare = self.word_counts <= _RARE_COUNT
        tags = self.tags[is_rare] if is_rare.any() else self.tags
        # Not np.unique, whose first call takes as long as tagging thousands of words.
        return np.bincount(tags).nonzero()[0].astype(np.int32)

    @property
    def word_counts(self) -> np.ndarray:
        """For each entry, how often its word had any tag."""
        word_numbers = np.cumsum(np.diff(self.words, prepend=self.words[:1]) != 0)
        return np.bincount(word_numbers, self.counts)[word_numbers]

    def save(self, file: ModelFile) -> None:
        file.arrays.update(words=self.words, word_tags=self.tags, word_counts=self.counts)

    @classmethod
    def load(cls, file: ModelFile, n_tags: int) -> "Lexicon":
        words = file.array("words", np.uint32)
        tags, counts = file.array("word_tags", np.int32), file.array("word_counts", np.int32)
        if not len(words) == len(tags) == len(counts):
            raise ModelFileError("its lexicon's arrays differ in length")
        entries = _entries(words, tags)
        is_sorted = np.all(entries[:-1] < entries[1:])
        if not (is_sorted and np.all((tags >= 0) & (tags < n_tags) & (counts > 0))):
            raise ModelFileError("its lexicon has entries out of order or out of range")
        return cls(entries, counts)


def _entries(words: np.ndarray, tags: np.ndarray) -> np.ndarray:
    return words.astype(np.uint64) << np.uint64(32) | tags.astype(np.uint64)
