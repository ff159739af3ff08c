"""The silences between the words of a transcript."""

from itertools import chain

import numpy as np
from spacy.attrs import IDX

from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.offset_rows import TIMES

# In seconds. A longer silence makes a boundary no likelier.
LONGEST_PAUSE = 1.2


def pauses_before(words: DocWords) -> np.ndarray | None:
    """By how many seconds the silence before each word is longer than the Doc's mean.

    It is 0 where the times do not tell: inside a cue, and beside a word that has none. So a
    recogniser that ends each word where the next one starts gives no evidence either way.
    """
    rows = TIMES.get(words.doc)
    if len(rows) < 2 or not len(words):
        return None
    table = np.fromiter(chain.from_iterable(rows), np.float64).reshape(len(rows), -1)
    first_chars, end_chars, starts, ends = table.T
    # A word or a cue may go on while the next ones are spoken.
    silences = np.clip(starts[1:] - np.maximum.accumulate(ends)[:-1], 0, LONGEST_PAUSE)

    offsets = words.array(IDX)[:, 0]
    after = np.searchsorted(offsets, first_chars[1:])
    is_known = (after == np.searchsorted(offsets, end_chars[:-1])) & (after < len(words))
    is_known &= np.isfinite(silences)
    pauses = np.zeros(len(words), np.float32)
    pauses[after[is_known]] = silences[is_known] - silences[is_known].sum() / len(words)
    return pauses
