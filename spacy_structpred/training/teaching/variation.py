"""Write each passage in one of the many ways that users' texts come in."""

from collections.abc import Callable
from random import Random

import numpy as np

from spacy_structpred.text.gaps import Gap
from spacy_structpred.training.teaching import layouts, spellings

SHARE_WITHOUT_PUNCTUATION = 0.58
# Of the passages that keep their punctuation, the share that gets each layout.
LAYOUTS = {
    layouts.with_abbreviations: 0.15,
    layouts.with_final_numbers: 0.1,
    layouts.with_ellipses: 0.05,
    layouts.with_quotes: 0.06,
    layouts.with_emoji: 0.06,
    layouts.as_lists: 0.08,
}
SHARE_WRAPPED = 0.15
# The weights of: as it was, lower case, capitals for names alone, and title case.
CASES_WITH_PUNCTUATION = (82, 7, 3, 8)
CASES_WITHOUT_PUNCTUATION = (8, 81, 9, 2)
# The weights of what is left of the paragraphs: nothing, a line break, or a blank line.
PARAGRAPHS_WITH_PUNCTUATION = (60, 20, 20)
PARAGRAPHS_WITHOUT_PUNCTUATION = (92, 5, 3)
# A Doc that is made from a list of words has a space after each.
SHARE_ALL_SPACED = 0.12


def varied(words: np.ndarray, rng: Random) -> np.ndarray:
    has_marks = rng.random() >= SHARE_WITHOUT_PUNCTUATION
    paragraphs = PARAGRAPHS_WITH_PUNCTUATION if has_marks else PARAGRAPHS_WITHOUT_PUNCTUATION
    (paragraph_gap,) = rng.choices([Gap.SPACE, Gap.LINE_BREAK, Gap.BLANK_LINE], paragraphs)
    words = words.copy()
    gaps = words["gap"]
    gaps[:] = np.where(gaps == Gap.BLANK_LINE, paragraph_gap, np.minimum(gaps, Gap.SPACE))
    if has_marks:
        for layout, share in LAYOUTS.items():
            words = layout(words, rng) if rng.random() < share else words
    else:
        words = spellings.without_punctuation(words, rng)
    words = _recased(words, rng, CASES_WITH_PUNCTUATION if has_marks else CASES_WITHOUT_PUNCTUATION)
    if rng.random() < SHARE_WRAPPED:
        words = layouts.wrapped(words, rng)
    elif rng.random() < SHARE_ALL_SPACED:
        words["gap"] = Gap.SPACE
    words["gap"][:1], words["starts_sentence"][:1] = Gap.BLANK_LINE, True
    return words


def _recased(words: np.ndarray, rng: Random, weights: tuple[int, ...]) -> np.ndarray:
    ways: list[Callable[[np.ndarray], np.ndarray]] = [
        np.copy,
        spellings.in_lower_case,
        spellings.with_capitals_for_names,
        lambda words: spellings.in_title_case(words, rng),
    ]
    return rng.choices(ways, weights)[0](words)
