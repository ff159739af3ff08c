"""The atoms that get a row of their own in the student's table of vectors."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from spacy_structpred.context.layout import INPUT_ATOMS, N_PLACES
from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words
from spacy_structpred.training.teaching.layouts import KNOWN_BULLETS

MAX_ROWS = {"word": 36_000, "suffix2": 800, "suffix3": 3_500, "prefix3": 3_500, "shape": 200}
# Rarer ones share a row, which so learns what an unknown one is like.
FEWEST_OCCURRENCES = 4
_COLUMNS = list(map(SPELLING_COLUMNS.index, INPUT_ATOMS))


@dataclass(frozen=True)
class Vocabulary:
    """The rows are those of the places, and then each atom's: the unknown, and the known."""

    known: list[np.ndarray]  # The sorted values of each of INPUT_ATOMS.
    words: list[str]  # A form for each known word.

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
