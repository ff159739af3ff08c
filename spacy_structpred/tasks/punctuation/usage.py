"""How the words of the training text were written inside sentences."""

from collections.abc import Sequence

import numpy as np

from spacy_structpred.text.casing import (
    ALL_CAPITALS,
    CASES,
    FIRST_CAPITAL,
    LOWER,
    MIXED,
    UPPER,
    cases_of,
    in_pattern,
    pattern_of,
)
from spacy_structpred.text.lexicon import Lexicon
from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words

# A row of `Usage.of`. All three are 0 for a word that was not counted.
HABIT, FREQUENCY, MIXED_PATTERN = range(3)

_SHARES = [0.02, 0.1, 0.3, 0.5, 0.7, 0.9, 0.98]
_COUNTS = [1, 2, 3, 5, 10, 30, 100, 1000]
_WORD = SPELLING_COLUMNS.index("word")
_LONGEST_INITIALS = 3
_MOSTLY_HABIT = 1 + (_SHARES.index(0.5) + 1) * len(CASES)
# Nine times in ten with a capital, and more than a few times in all.
_NAME_HABIT = 1 + (_SHARES.index(0.9) + 1) * len(CASES)
_NAME_FREQUENCY = _COUNTS.index(5) + 1
_COMMON_FREQUENCY = _COUNTS.index(30) + 1


class Usage:
    """A summary of a lexicon whose tags are patterns of capitals.

    A word's habit is its commonest case with capitals, and how often it has any.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        self._words, numbers = np.unique(lexicon.words, return_inverse=True)
        cases = cases_of(lexicon.tags)
        counts = np.zeros((len(self._words), len(CASES)), np.int64)
        np.add.at(counts, (numbers, cases), lexicon.counts)
        totals = counts.sum(axis=1)
        shares = np.searchsorted(_SHARES, 1 - counts[:, LOWER] / totals)
        counts[:, LOWER] = 0

        # One more row, for the unknown words.
        self._rows = np.zeros((len(self._words) + 1, 3), np.uint32)
        self._rows[:-1, HABIT] = 1 + shares * len(CASES) + counts.argmax(axis=1) * (shares > 0)
        self._rows[:-1, FREQUENCY] = np.searchsorted(_COUNTS, totals, "right")
        mixed = (cases == MIXED).nonzero()[0]
        for entry in mixed[np.argsort(lexicon.counts[mixed], kind="stable")]:  # The commonest last
            self._rows[numbers[entry], MIXED_PATTERN] = lexicon.tags[entry]

    def are_names(self, words: np.ndarray) -> np.ndarray:
        """Whether each is hardly ever written without a capital."""
        rows = self.of(words)
        return (rows[:, HABIT] >= _NAME_HABIT) & (rows[:, FREQUENCY] >= _NAME_FREQUENCY)

    def are_common(self, words: np.ndarray) -> np.ndarray:
        """Whether each is frequent, and mostly written without a capital."""
        rows = self.of(words)
        return (rows[:, HABIT] < _MOSTLY_HABIT) & (rows[:, FREQUENCY] >= _COMMON_FREQUENCY)

    def compound_patterns(self, forms: Sequence[str]) -> np.ndarray:
        """Those of nouns such as "EU-Gipfel", which have a capital in each part. Others get 0."""
        patterns = np.zeros(len(forms), np.uint32)
        for number, form in enumerate(forms):
            if "-" in form and all(parts := form.split("-")):
                habits = self.of(spell_words(parts)[:, _WORD])[:, HABIT].astype(int)
                are_upper = (habits >= _MOSTLY_HABIT) & ((habits - 1) % len(CASES) == UPPER)
                are_upper |= (habits == 0) & [len(part) <= _LONGEST_INITIALS for part in parts]
                cased = (
                    in_pattern(part, ALL_CAPITALS if is_upper else FIRST_CAPITAL)
                    for part, is_upper in zip(parts, are_upper)
                )
                patterns[number] = pattern_of("-".join(cased))
        return patterns

    def of(self, words: np.ndarray) -> np.ndarray:
        """A row for each of these hashes."""
        if not len(self._words):
            return self._rows[np.zeros_like(words)]
        places = np.searchsorted(self._words, words)
        return self._rows[np.where(self._words.take(places, mode="clip") == words, places, -1)]
