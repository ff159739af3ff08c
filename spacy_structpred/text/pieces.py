"""Cut training texts into instances of a few sentences."""

import random
from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

import numpy as np

from spacy_structpred.text.words import sentence_slices


class Sentences(Protocol):
    """Both arrays have a truth value for each word."""

    @property
    def starts(self) -> np.ndarray: ...

    @property
    def is_annotated(self) -> np.ndarray: ...


TextT = TypeVar("TextT", bound=Sentences)


def shuffled_pieces(
    texts: Iterable[TextT], n_sentences: int, rng: random.Random
) -> list[tuple[TextT, slice]]:
    """Runs of `n_sentences` fully annotated sentences, cut at random places; 0 is no limit."""
    pieces = [(text, piece) for text in texts for piece in _pieces(text, n_sentences, rng)]
    rng.shuffle(pieces)
    return pieces


def _pieces(text: Sentences, n_sentences: int, rng: random.Random) -> Iterator[slice]:
    sentences = sentence_slices(text.starts)
    if not sentences:
        return
    firsts = [sentence.start for sentence in sentences]
    is_usable = np.logical_and.reduceat(text.is_annotated, firsts)
    n_taken = rng.randrange(n_sentences) if len(sentences) > n_sentences > 0 else 0
    start = 0
    for sentence, usable in zip(sentences, is_usable):
        n_taken += 1
        if not usable or n_taken == n_sentences or sentence is sentences[-1]:
            end = sentence.stop if usable else sentence.start
            if start < end:
                yield slice(start, end)
            start, n_taken = sentence.stop, 0
