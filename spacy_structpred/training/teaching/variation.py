"""Write each passage in one of the many ways that users' texts come in.

A recogniser, a hurried typist or a headline takes away marks and capitals, which the student must
then supply.
"""

from collections.abc import Callable
from random import Random

import numpy as np

from spacy_structpred.text.casing import CAPITALISED, LOWER, MIXED, UPPER
from spacy_structpred.text.gaps import Gap
from spacy_structpred.text.marks import COMMA, QUESTION, STOP
from spacy_structpred.training.teaching import layouts
from spacy_structpred.training.teaching.labelled_text import UNKNOWN, keep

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

_PAUSING_MARKS = (",", ";", ":", "--", "–", "—", "...", "…", "、", "，", "،")
# Recognisers write some compounds with a hyphen, and stripped treebanks write none.
_SHARE_WITH_HYPHENS = 0.5
_SHORT_WORD = 3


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
        words = without_punctuation(words, rng)
    cases = CASES_WITH_PUNCTUATION if has_marks else CASES_WITHOUT_PUNCTUATION
    words = _in_any_case(words, rng, cases)
    if rng.random() < SHARE_WRAPPED:
        words = layouts.wrapped(words, rng)
    elif rng.random() < SHARE_ALL_SPACED:
        words["gap"] = Gap.SPACE
    words["gap"][:1], words["starts_sentence"][:1] = Gap.BLANK_LINE, True
    return words


def _in_any_case(words: np.ndarray, rng: Random, weights: tuple[int, ...]) -> np.ndarray:
    ways: list[Callable[[np.ndarray], np.ndarray]] = [
        np.copy,
        _in_lower_case,
        _with_capitals_for_names,
        lambda words: _in_title_case(words, rng),
    ]
    return rng.choices(ways, weights)[0](words)


def without_punctuation(words: np.ndarray, rng: Random) -> np.ndarray:
    is_dropped = words["is_punctuation"].copy()
    is_glued = words["gap"] == Gap.NONE
    if rng.random() < _SHARE_WITH_HYPHENS:
        is_dropped &= ~((words["form"] == "-") & is_glued & np.append(is_glued[1:], False))
    words = words.copy()
    words["mark"] = _lost_marks(words, is_dropped)
    words["gap"][is_dropped & is_glued] = Gap.SPACE
    words = keep(words, ~is_dropped)
    ends = np.append(words["starts_sentence"][1:], True)[: len(words)]
    words["mark"][ends] = np.maximum(words["mark"][ends], STOP)
    words["mark"][~ends] = np.minimum(words["mark"][~ends], COMMA)
    return words


def _lost_marks(words: np.ndarray, is_dropped: np.ndarray) -> np.ndarray:
    """For each word, the strongest of the marks between it and the next."""
    marks = np.zeros(len(words), np.int8)
    word_before = np.maximum.accumulate(np.where(is_dropped, 0, np.arange(len(words))))
    for place in is_dropped.nonzero()[0].tolist():
        form, word = words["form"][place], word_before[place]
        is_dash = form == "-" and words["gap"][place] != Gap.NONE
        if any(mark in form for mark in "?？؟"):
            marks[word] = QUESTION
        elif form in _PAUSING_MARKS or is_dash:
            marks[word] = max(marks[word], COMMA)
    return marks


def _in_lower_case(words: np.ndarray) -> np.ndarray:
    lowered = _recased(words, str.lower)
    cases = list(map(_case_of, words["form"]))
    lowered["case"] = np.where(_opens_sentence(words), UNKNOWN, cases)
    return lowered


def _with_capitals_for_names(words: np.ndarray) -> np.ndarray:
    """A sentence's first word keeps its capital only if it has one inside a sentence too."""
    is_first = _opens_sentence(words)
    inside = set(words["form"][~is_first])
    words = words.copy()
    words["form"][is_first] = [f if f in inside else f.lower() for f in words["form"][is_first]]
    return words


def _in_title_case(words: np.ndarray, rng: Random) -> np.ndarray:
    """Some styles leave the short words as they are."""
    shortest = rng.choice([0, 0, _SHORT_WORD + 1])
    titled = _recased(words, lambda f: f[0].upper() + f[1:] if len(f) >= shortest else f)
    is_clitic = (words["gap"] == Gap.NONE) & ~np.roll(words["is_punctuation"], 1)
    titled["form"][is_clitic] = words["form"][is_clitic]
    return titled


def _recased(words: np.ndarray, recase: Callable[[str], str]) -> np.ndarray:
    words = words.copy()
    words["form"] = list(map(recase, words["form"]))
    return words


def _opens_sentence(words: np.ndarray) -> np.ndarray:
    """Whether a word is its sentence's first, or follows the mark that is."""
    starts = words["starts_sentence"]
    return starts | np.roll(starts & words["is_punctuation"], 1)


def _case_of(form: str) -> int:
    if form == form.lower():
        return LOWER
    if form[1:] == form[1:].lower():
        return CAPITALISED
    return UPPER if form == form.upper() else MIXED
