"""Write an edited passage as a recogniser, a hurried typist or a headline would.

What is taken away, the marks and the capitals, the student must then supply.
"""

from collections.abc import Callable
from random import Random

import numpy as np

from spacy_structpred.text.casing import CAPITALISED, LOWER, MIXED, UPPER
from spacy_structpred.text.gaps import Gap
from spacy_structpred.text.marks import COMMA, QUESTION, STOP
from spacy_structpred.training.teaching.editing import keep
from spacy_structpred.training.teaching.labelled_text import UNKNOWN

_PAUSING_MARKS = (",", ";", ":", "--", "–", "—", "...", "…", "、", "，", "،")
# Recognisers write some compounds with a hyphen, and stripped treebanks write none.
_SHARE_WITH_HYPHENS = 0.5
_SHORT_WORD = 3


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


def in_lower_case(words: np.ndarray) -> np.ndarray:
    lowered = _recased(words, str.lower)
    cases = list(map(_case_of, words["form"]))
    lowered["case"] = np.where(_opens_sentence(words), UNKNOWN, cases)
    return lowered


def with_capitals_for_names(words: np.ndarray) -> np.ndarray:
    """A sentence's first word keeps its capital only if it has one inside a sentence too."""
    is_first = _opens_sentence(words)
    inside = set(words["form"][~is_first])
    words = words.copy()
    words["form"][is_first] = [f if f in inside else f.lower() for f in words["form"][is_first]]
    return words


def in_title_case(words: np.ndarray, rng: Random) -> np.ndarray:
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
