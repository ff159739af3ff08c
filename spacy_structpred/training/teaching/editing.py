"""Take words out of a labelled passage and put others in, so that the heads stay right."""

from collections.abc import Sequence

import numpy as np

from spacy_structpred.text.gaps import Gap
from spacy_structpred.training.teaching.labelled_text import new_words


def keep(words: np.ndarray, is_kept: np.ndarray) -> np.ndarray:
    """A sentence then starts at its first word that is left. A head that is gone is forgotten."""
    places = is_kept.nonzero()[0]
    kept = _moved(words, np.where(is_kept, np.cumsum(is_kept) - 1, -1))[places]
    sentences = np.cumsum(words["starts_sentence"])[places]
    kept["starts_sentence"] = np.diff(sentences, prepend=-1) != 0
    # A word follows the widest of the gaps that lay between it and the word before.
    if len(places):
        firsts = np.concatenate([[0], places[:-1] + 1])
        kept["gap"] = np.maximum.reduceat(words["gap"][: places[-1] + 1], firsts)
    return kept


def insert(words: np.ndarray, insertions: Sequence[tuple[int, np.ndarray]]) -> np.ndarray:
    """Each insertion has the number of the word that it goes before."""
    if not insertions:
        return words
    places = np.sort([place for place, new in insertions for _ in new], kind="stable")
    added = np.concatenate([new for _, new in sorted(insertions, key=lambda each: each[0])])
    numbers = np.arange(len(words))
    moved = _moved(words, numbers + np.searchsorted(places, numbers, "right"))
    return np.insert(moved, places, added)


def unlabelled(forms: Sequence[str], first_gap: int, other_gaps: int = Gap.NONE) -> np.ndarray:
    words = new_words(forms)
    words["gap"] = other_gaps
    words["gap"][0] = first_gap
    return words


def _moved(words: np.ndarray, new_places: np.ndarray) -> np.ndarray:
    """A copy whose heads are counted as they will be. A word that will be gone has the place -1."""
    words = words.copy()
    heads = words["syntax"]["head"]
    new_heads = new_places.take(heads["choices"] + np.arange(len(words))[:, None], mode="clip")
    heads["chances"] *= new_heads >= 0
    heads["choices"] = np.where(new_heads >= 0, new_heads - new_places[:, None], 0)
    return words
