"""Change a passage's capitals, and note the case that each word without any should have."""

from random import Random

import numpy as np

from spacy_structpred.text.casing import CAPITALISED, LOWER, MIXED, UPPER
from spacy_structpred.text.gaps import Gap
from spacy_structpred.training.teaching.labelled_text import UNKNOWN

_SHORT_WORD = 3


def as_written(words: np.ndarray, rng: Random) -> np.ndarray:
    return lowered(words, np.zeros(len(words), bool))


def in_lower_case(words: np.ndarray, rng: Random) -> np.ndarray:
    return lowered(words, np.ones(len(words), bool))


def with_capitals_for_names(words: np.ndarray, rng: Random) -> np.ndarray:
    """A sentence's first word keeps its capital only if it has one inside a sentence too."""
    is_first = opens_sentence(words)
    inside = set(words["form"][~is_first])
    return lowered(words, is_first & [form not in inside for form in words["form"]])


def half_cased(words: np.ndarray, rng: Random) -> np.ndarray:
    """A phone gives each sentence its capital, and a hurried typist only some of the names."""
    of_first, of_others = rng.choice([0, 0, 0.5]), rng.choice([0.3, 0.6, 1])
    lots = np.array([rng.random() for _ in words["form"]])
    return lowered(words, lots < np.where(opens_sentence(words), of_first, of_others))


def in_title_case(words: np.ndarray, rng: Random) -> np.ndarray:
    """Some styles leave the short words as they are."""
    shortest = rng.choice([0, 0, _SHORT_WORD + 1])
    is_clitic = (words["gap"] == Gap.NONE) & ~np.roll(words["is_punctuation"], 1)
    words = words.copy()
    forms = words["form"][~is_clitic]
    words["form"][~is_clitic] = [f[0].upper() + f[1:] if len(f) >= shortest else f for f in forms]
    return words


def lowered(words: np.ndarray, is_lowered: np.ndarray) -> np.ndarray:
    words = words.copy()
    cases = np.array(list(map(_case_of, words["form"])), np.int8)
    is_noted = (is_lowered | (cases == LOWER)) & ~opens_sentence(words) & (words["case"] == UNKNOWN)
    words["case"][is_noted] = cases[is_noted]
    words["form"][is_lowered] = [form.lower() for form in words["form"][is_lowered]]
    return words


def opens_sentence(words: np.ndarray) -> np.ndarray:
    """Whether a word is its sentence's first, or follows the mark that is."""
    starts = words["starts_sentence"]
    return starts | np.roll(starts & words["is_punctuation"], 1)


def _case_of(form: str) -> int:
    if form == form.lower():
        return LOWER
    if form[1:] == form[1:].lower():
        return CAPITALISED
    return UPPER if form == form.upper() else MIXED
