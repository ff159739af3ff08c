"""Keep a training text in a fraction of the memory, because most of its rows are repeats."""

import numpy as np

from spacy_structpred.text.words import Words


class PackedRows:
    """A slice of it is an ordinary array."""

    def __init__(self, rows: np.ndarray) -> None:
        rows = np.ascontiguousarray(rows)
        as_one_value = rows.view((np.void, rows.itemsize * rows.shape[1]))[:, 0]
        _, firsts, numbers = np.unique(as_one_value, return_index=True, return_inverse=True)
        self._distinct = rows[firsts]
        self._numbers = numbers.astype(np.min_scalar_type(len(firsts)))

    def __getitem__(self, piece: slice) -> np.ndarray:
        return self._distinct.take(self._numbers[piece], axis=0)


class PackedWords:
    def __init__(self, words: Words) -> None:
        self.has_tags = words.has_tags
        self._spelling, self._tags = PackedRows(words.spelling), PackedRows(words.tags)

    def __getitem__(self, piece: slice) -> Words:
        return Words(self._spelling[piece], self._tags[piece])
