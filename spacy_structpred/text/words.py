"""What tasks know of a text: arrays with a row for each word."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from spacy_structpred.text.tags import Tag

_UNTAGGED_ROW = np.array(Tag().columns(), np.uint32)


@dataclass(frozen=True)
class Words:
    spelling: np.ndarray  # SPELLING_COLUMNS
    tags: np.ndarray  # TAG_COLUMNS
    hints: np.ndarray | None = None  # HINT, for a model that has a context model.
    pauses: np.ndarray | None = None  # Before each word, in seconds beyond the usual.

    @property
    def has_tags(self) -> bool:
        return self.tags.tobytes() != _UNTAGGED_ROW.tobytes() * len(self)

    def are_tagged(self, rows: np.ndarray) -> np.ndarray:
        return (self.tags[rows] != _UNTAGGED_ROW).any(axis=1)

    def __len__(self) -> int:
        return len(self.spelling)

    def __getitem__(self, rows: slice | np.ndarray) -> "Words":
        hints, pauses = rows_of(self.hints, rows), rows_of(self.pauses, rows)
        return Words(self.spelling[rows], self.tags[rows], hints, pauses)


def rows_of(array: np.ndarray | None, rows: slice | np.ndarray) -> np.ndarray | None:
    return None if array is None else array[rows]


def sentence_slices(starts: np.ndarray) -> list[slice]:
    """Cut at each true value of `starts`. The first word starts a slice in any case."""
    cuts = [0, *starts.nonzero()[0].tolist(), len(starts)]
    return [slice(start, end) for start, end in pairwise(cuts) if start < end]


def sum_by_run(values: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """For each word, the sum over all the words from the last start before it to the next."""
    runs = np.cumsum(starts)
    return np.bincount(runs, values)[runs]
