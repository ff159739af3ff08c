"""Bring an example's predicted annotation onto its gold words."""

import numpy as np

from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.pairs import AnyExample
from spacy_structpred.text.words import Words


def input_words(example: AnyExample, gold: DocWords, may_lack_tags: bool = False) -> Words:
    """The gold words with their predicted tags. Where there are none, gold tags may stand in."""
    predicted = DocWords(example.predicted)
    words = predicted.tagged_words()
    if not (words.has_tags or may_lack_tags):
        return gold.tagged_words()
    return Words(gold.spelling, words.tags[overlapping_words(gold, predicted)])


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
