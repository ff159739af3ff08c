"""Write each passage in one of the many ways that users' texts come in.

A recogniser, a hurried typist or a headline takes away marks and capitals, which the student must
then supply.
"""

from collections.abc import Callable
from enum import Enum, auto
from random import Random

import numpy as np

from spacy_structpred.text.gaps import Gap
from spacy_structpred.text.marks import NO_MARK
from spacy_structpred.training.teaching import layouts, lost_case, lost_marks
from spacy_structpred.training.teaching.numbers import Numbers


class Marks(Enum):
    """How much of its punctuation a passage keeps."""

    ALL = auto()
    SOME = auto()
    NONE = auto()


Mix = dict[Marks, int]
MOSTLY_EDITED: Mix = {Marks.ALL: 64, Marks.SOME: 6, Marks.NONE: 30}
TRANSCRIBED: Mix = {Marks.SOME: 20, Marks.NONE: 80}

# Of the passages that keep all their punctuation, the share that gets each layout.
LAYOUTS = {
    layouts.with_abbreviations: 0.3,
    layouts.with_final_numbers: 0.15,
    layouts.with_ellipses: 0.15,
    layouts.with_quotes: 0.06,
    layouts.with_emoji: 0.06,
    layouts.as_lists: 0.08,
}
SHARE_WRAPPED = 0.12
SHARE_WITH_SPOKEN_NUMBERS = {Marks.ALL: 0.06, Marks.SOME: 0.2, Marks.NONE: 0.5}
SHARE_WITH_CODES = {Marks.ALL: 0.03, Marks.SOME: 0.1, Marks.NONE: 0.15}

Recasing = Callable[[np.ndarray, Random], np.ndarray]
CASES: dict[Marks, dict[Recasing, int]] = {
    Marks.ALL: {
        lost_case.as_written: 76,
        lost_case.in_lower_case: 7,
        lost_case.with_capitals_for_names: 3,
        lost_case.half_cased: 7,
        lost_case.in_title_case: 7,
    },
    Marks.SOME: {lost_case.as_written: 88, lost_case.in_lower_case: 6, lost_case.half_cased: 6},
    Marks.NONE: {
        lost_case.as_written: 5,
        lost_case.in_lower_case: 80,
        lost_case.with_capitals_for_names: 12,
        lost_case.half_cased: 2,
        lost_case.in_title_case: 1,
    },
}
# The weights of what is left of the paragraphs: nothing, a line break, or a blank line.
PARAGRAPHS = {Marks.ALL: (60, 20, 20), Marks.SOME: (85, 10, 5), Marks.NONE: (92, 5, 3)}
# A Doc that is made from a list of words has a space after each.
SHARE_ALL_SPACED = 0.12


def varied(words: np.ndarray, rng: Random, mix: Mix, numbers: Numbers) -> np.ndarray:
    (marks,) = rng.choices(list(mix), list(mix.values()))
    (paragraph_gap,) = rng.choices([Gap.SPACE, Gap.LINE_BREAK, Gap.BLANK_LINE], PARAGRAPHS[marks])
    words = words.copy()
    gaps = words["gap"]
    gaps[:] = np.where(gaps == Gap.BLANK_LINE, paragraph_gap, np.minimum(gaps, Gap.SPACE))
    if rng.random() < SHARE_WITH_CODES[marks]:
        words = numbers.with_codes(words, rng)
    if rng.random() < SHARE_WITH_SPOKEN_NUMBERS[marks]:
        words = numbers.spoken(words, rng)
    words = _with_marks(marks, words, rng)
    (recase,) = rng.choices(list(CASES[marks]), list(CASES[marks].values()))
    words = recase(words, rng)
    if rng.random() < SHARE_WRAPPED:
        words = layouts.wrapped(words, rng)
    elif rng.random() < SHARE_ALL_SPACED:
        words["gap"] = Gap.SPACE
    words["gap"][:1], words["starts_sentence"][:1] = Gap.BLANK_LINE, True
    return words


def _with_marks(marks: Marks, words: np.ndarray, rng: Random) -> np.ndarray:
    if marks is Marks.NONE:
        return lost_marks.without_punctuation(words, rng)
    if marks is Marks.SOME:
        return lost_marks.with_lapses(words, rng)
    for layout, share in LAYOUTS.items():
        words = layout(words, rng) if rng.random() < share else words
    words["mark"] = NO_MARK
    return words
