"""Make the student's input: its vocabulary, and its batches from shards of labelled text."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from spacy_structpred.context.layout import INPUT_ATOMS, LAST_WORD, N_PLACES
from spacy_structpred.text.gaps import Gap
from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words
from spacy_structpred.training.teaching.labelled_text import passages_of
from spacy_structpred.training.teaching.layouts import KNOWN_BULLETS
from spacy_structpred.training.teaching.numbers import Numbers
from spacy_structpred.training.teaching.variation import Mix, varied

MAX_ROWS = {"word": 64_000, "suffix2": 800, "suffix3": 3_500, "prefix3": 3_500, "shape": 200}
# Rarer ones share a row, which so learns what an unknown one is like.
FEWEST_OCCURRENCES = 4
_COLUMNS = list(map(SPELLING_COLUMNS.index, INPUT_ATOMS))

WORDS_IN_BATCH = 4608
# A batch has windows of one of these lengths. The short ones are for short texts.
WINDOW_LENGTHS = (24, 96, 96, 96, 128, 192)
# So that the student learns to read a word by its ending and its context too.
SHARE_OF_WORDS_HIDDEN = 0.02
# Of the windows, those that are moved to start with a sentence, and to end with one.
SHARE_WITH_START = SHARE_WITH_END = 0.2
# Of the windows that stop inside a sentence, those that stand for the end of a text all the same,
# as live text and cut-off files do. The others stand for a piece of a longer text.
SHARE_CUT_OFF = 0.15


@dataclass(frozen=True)
class Vocabulary:
    """The atoms that get a row of their own in the student's table of vectors.

    The rows are those of the places, and then each atom's: the unknown, and the known.
    """

    known: list[np.ndarray]  # The sorted values of each of INPUT_ATOMS.
    words: Sequence[str] = ()  # A form for each known word, if they were counted here.

    @classmethod
    def of(cls, texts: Iterable[np.ndarray]) -> "Vocabulary":
        counts: Counter[str] = Counter()
        for words in texts:
            counts.update(words["form"].tolist())
        counts.update(dict.fromkeys(KNOWN_BULLETS, max(counts.values())))
        forms = [form for form, _ in counts.most_common()]
        atoms, weights = spell_words(forms)[:, _COLUMNS], [counts[form] for form in forms]
        known = [
            _commonest(values, weights, MAX_ROWS[a]) for a, values in zip(INPUT_ATOMS, atoms.T)
        ]
        form_of = dict(zip(atoms[::-1, 0].tolist(), reversed(forms)))
        return cls(known, [form_of[word] for word in known[0].tolist()])

    @property
    def unknown_rows(self) -> np.ndarray:
        """That of each atom, and then the number of all rows."""
        return np.cumsum([N_PLACES, *(len(values) + 1 for values in self.known)])

    def rows(self, forms: list[str]) -> np.ndarray:
        """By word and atom."""
        numbers = {form: number for number, form in enumerate(dict.fromkeys(forms))}
        atoms = spell_words(list(numbers))[:, _COLUMNS]
        rows = [
            first + np.isin(values, known) * (np.searchsorted(known, values) + 1)
            for values, known, first in zip(atoms.T, self.known, self.unknown_rows)
        ]
        return np.column_stack(rows)[[numbers[form] for form in forms]]


def _commonest(values: np.ndarray, counts: list[int], limit: int) -> np.ndarray:
    distinct, numbers = np.unique(values, return_inverse=True)
    totals = np.bincount(numbers, counts)
    best = np.argsort(-totals, kind="stable")[:limit]
    return np.sort(distinct[best[totals[best] >= FEWEST_OCCURRENCES]])


class Batch(NamedTuple):
    """Both arrays are by window and word."""

    rows: np.ndarray  # Of the student's vectors: one for each atom, and last that of the place.
    words: np.ndarray


def batches_of(
    shards: Iterable[tuple[np.ndarray, Mix]], vocabulary: Vocabulary, numbers: Numbers, seed: int
) -> list[Batch]:
    """The passages are laid end to end and cut anywhere, so no window has padding."""
    rng, numpy_rng = Random(seed), np.random.default_rng(seed)
    variants = (
        varied(passage, rng, mix, numbers)
        for shard, mix in shards
        for passage in passages_of(shard)
    )
    passages = list(filter(len, variants))
    rng.shuffle(passages)
    words = np.concatenate(passages)
    rows = np.column_stack([vocabulary.rows(words["form"].tolist()), words["gap"]])
    rows[np.cumsum(list(map(len, passages))) - 1, -1] += LAST_WORD
    rows[numpy_rng.random(len(rows)) < SHARE_OF_WORDS_HIDDEN, 0] = vocabulary.unknown_rows[0]

    # A batch takes its windows from all over the shards.
    n_batches = max(len(words) // WORDS_IN_BATCH, 1)
    lengths = [min(rng.choice(WINDOW_LENGTHS), len(words)) for _ in range(n_batches)]
    n_words = min(WORDS_IN_BATCH, len(words))
    owners = numpy_rng.permutation(np.repeat(range(n_batches), [n_words // n for n in lengths]))
    sizes = np.take(lengths, owners)
    ends = _moved_to_sentences(np.cumsum(sizes), sizes, words["starts_sentence"], numpy_rng)
    return [
        _batch(rows, words, ends[owners == i], length, numpy_rng)
        for i, length in enumerate(lengths)
    ]


def _moved_to_sentences(
    ends: np.ndarray, sizes: np.ndarray, starts_sentence: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """By chance, few windows would start or end as a text does."""
    starts = np.flatnonzero(starts_sentence)

    def last_start_by(places: np.ndarray) -> np.ndarray:
        return starts[np.searchsorted(starts, places, "right") - 1]

    lots = rng.random(len(ends))
    choices = last_start_by(ends - sizes) + sizes, np.maximum(last_start_by(ends), sizes)
    return np.select([lots < SHARE_WITH_START, lots > 1 - SHARE_WITH_END], choices, ends)


def _batch(
    rows: np.ndarray, words: np.ndarray, ends: np.ndarray, length: int, rng: np.random.Generator
) -> Batch:
    places = ends[:, None] + np.arange(-length, 0)
    batch = Batch(rows[places], words[places])
    # A window that starts or ends with a sentence can stand for the start or the end of a text.
    batch.rows[batch.words["starts_sentence"][:, 0], 0, -1] = Gap.BLANK_LINE
    ends_sentence = words["starts_sentence"].take(ends, mode="wrap")
    batch.rows[ends_sentence | (rng.random(len(ends)) < SHARE_CUT_OFF), -1, -1] |= LAST_WORD
    return batch
