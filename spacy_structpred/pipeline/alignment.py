"""Bring an example's predicted annotation onto its gold words."""

import numpy as np
from spacy.training import Example

from spacy_structpred.pipeline.doc_words import DocWords
from spacy_structpred.words import Words


def input_words(example: Example, gold: DocWords) -> Words:
    """The gold words with their predicted tags, or with gold tags if none were predicted."""
    predicted = DocWords(example.predicted)
    words = predicted.tagged_words()
    if not words.has_tags:
        return gold.tagged_words()
    return Words(gold.spelling, words.tags[overlapping_words(gold, predicted)])


def overlapping_words(words: DocWords, others: DocWords) -> np.ndarray:
    """For each of `words`, the one of `others` in which its first character lies."""
    if np.array_equal(words.spelling, others.spelling):
        return np.arange(len(words))
    starts, other_starts = character_bounds(words)[:-1], character_bounds(others)[:-1]
    return np.searchsorted(other_starts, starts, side="right") - 1


def character_bounds(words: DocWords) -> np.ndarray:
    """Where each word starts, and the last one ends, in the text without its whitespace."""
    forms = (words.doc[position].text for position in words.positions.tolist())
    return np.cumsum([0, *(len("".join(form.split())) for form in forms)])
