"""Make the student's batches from one shard of labelled text."""

from random import Random
from typing import NamedTuple

import numpy as np

from spacy_structpred.context.layout import LAST_WORD
from spacy_structpred.text.gaps import Gap
from spacy_structpred.training.teaching.labelled_text import passages_of
from spacy_structpred.training.teaching.variation import varied
from spacy_structpred.training.teaching.vocabulary import Vocabulary

WORDS_IN_BATCH = 4608
# A batch has windows of one of these lengths. The short ones are for short texts.
WINDOW_LENGTHS = (24, 96, 96, 96, 128, 192)
# So that the student learns to read a word by its ending and its context too.
SHARE_OF_WORDS_HIDDEN = 0.02


class Batch(NamedTuple):
    """Both arrays are by window and word."""

    rows: np.ndarray  # Of the student's vectors: one for each atom, and last that of the place.
    words: np.ndarray


def batches_of(shard: np.ndarray, vocabulary: Vocabulary, seed: int) -> list[Batch]:
    """The passages are laid end to end and cut anywhere, so no window has padding."""
    rng, numpy_rng = Random(seed), np.random.default_rng(seed)
    passages = [words for passage in passages_of(shard) if len(words := varied(passage, rng))]
    rng.shuffle(passages)
    words = np.concatenate(passages)
    rows = np.column_stack([vocabulary.rows(words["form"].tolist()), words["gap"]])
    rows[np.cumsum(list(map(len, passages))) - 1, -1] += LAST_WORD
    rows[numpy_rng.random(len(rows)) < SHARE_OF_WORDS_HIDDEN, 0] = vocabulary.unknown_rows[0]

    # A batch takes its windows from all over the shard.
    n_batches = max(len(words) // WORDS_IN_BATCH, 1)
    lengths = [min(rng.choice(WINDOW_LENGTHS), len(words)) for _ in range(n_batches)]
    n_words = min(WORDS_IN_BATCH, len(words))
    owners = numpy_rng.permutation(np.repeat(range(n_batches), [n_words // n for n in lengths]))
    ends = np.cumsum(np.take(lengths, owners))
    return [_batch(rows, words, ends[owners == i], length) for i, length in enumerate(lengths)]


def _batch(rows: np.ndarray, words: np.ndarray, ends: np.ndarray, length: int) -> Batch:
    places = ends[:, None] + np.arange(-length, 0)
    batch = Batch(rows[places], words[places])
    # A window that starts or ends with a sentence can stand for the start or the end of a text.
    batch.rows[batch.words["starts_sentence"][:, 0], 0, -1] = Gap.BLANK_LINE
    ends_sentence = words["starts_sentence"].take(ends, mode="wrap")
    batch.rows[ends_sentence, -1, -1] |= LAST_WORD
    return batch
