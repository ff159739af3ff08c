"""What tasks know of a text: arrays with a row for each word."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from spacy_structpred.text.tags import Tag

_UNTAGGED_ROW = np.array(Tag().columns(), np.uint32).tobytes()


@dataclass(frozen=True)
class Words:
    spelling: np.ndarray  # SPELLING_COLUMNS
    tags: np.ndarray  # TAG_COLUMNS

    @property
    def has_tags(self) -> bool:
        return self.tags.tobytes() != _UNTAGGED_ROW * len(self)

    def __len__(self) -> int:
        return len(self.spelling)

    def __getitem__(self, rows: slice | np.ndarray) -> "Words":
        return Words(self.spelling[rows], self.tags[rows])


def sentence_slices(starts: np.ndarray) -> list[slice]:
    """Cut at each true value of `starts`. The first word starts a slice in any case."""
    cuts = [0, *starts.nonzero()[0].tolist(), len(starts)]
    return [slice(start, end) for start, end in pairwise(cuts) if start < end]


def training_pieces(
    starts: np.ndarray, is_annotated: np.ndarray, n_sentences: int, rng: random.Random
) -> Iterator[slice]:
    """Runs of `n_sentences` fully annotated sentences, cut at random places; 0 is no limit."""
    sentences = sentence_slices(starts)
    if not sentences:
        return
    is_usable = np.logical_and.reduceat(is_annotated, [sentence.start for sentence in sentences])
    n_taken = rng.randrange(n_sentences) if len(sentences) > n_sentences > 0 else 0
    start = 0
    for sentence, usable in zip(sentences, is_usable):
        n_taken += 1
        if not usable or n_taken == n_sentences or sentence is sentences[-1]:
            end = sentence.stop if usable else sentence.start
            if start < end:
                yield slice(start, end)
            start, n_taken = sentence.stop, 0
