"""Take punctuation out of a passage, and note after each word the mark that is then missing."""

from random import Random

import numpy as np

from spacy_structpred.text.gaps import Gap
from spacy_structpred.text.marks import COMMA, QUESTION, STOP, is_wide, without_stop
from spacy_structpred.training.teaching.labelled_text import keep
from spacy_structpred.training.teaching.lost_case import lowered, opens_sentence

_PAUSING_MARKS = (",", ";", ":", "--", "–", "—", "...", "…", "、", "，", "،")
# Recognisers write some compounds with a hyphen, and stripped treebanks write none.
_SHARE_WITH_HYPHENS = 0.5

# In words: a lapse, and the punctuated text between two.
_LAPSE_LENGTHS, _LENGTHS_BETWEEN = (10, 70), (15, 130)
# Of the edges of lapses, those that are edges of sentences too.
_SHARE_AT_SENTENCE = 0.5
_SHARE_WITH_NAMES = 0.25


def without_punctuation(words: np.ndarray, rng: Random) -> np.ndarray:
    return _without_marks(words, np.ones(len(words), bool), rng)


def with_lapses(words: np.ndarray, rng: Random) -> np.ndarray:
    """Some stretches lose their marks and their capitals, as they do in Whisper's text."""
    starts = np.append(np.flatnonzero(words["starts_sentence"]), len(words))

    def edge_near(place: int) -> int:
        is_moved = place >= len(words) or rng.random() < _SHARE_AT_SENTENCE
        return starts[np.abs(starts - place).argmin()] if is_moved else place

    is_bare, end = np.zeros(len(words), bool), -rng.randint(0, _LENGTHS_BETWEEN[0])
    while (start := end + rng.randint(*_LENGTHS_BETWEEN)) < len(words):
        end = start + rng.randint(*_LAPSE_LENGTHS)
        # The last mark may be back.
        is_bare[edge_near(start) : max(edge_near(end) - rng.randint(0, 1), 0)] = True
    is_lowered = is_bare.copy()
    if rng.random() < _SHARE_WITH_NAMES:
        is_lowered &= opens_sentence(words) & (words["form"] != "I")
    return _without_marks(lowered(words, is_lowered), is_bare, rng)


def _without_marks(words: np.ndarray, is_bare: np.ndarray, rng: Random) -> np.ndarray:
    is_dropped = words["is_punctuation"] & is_bare
    is_glued = words["gap"] == Gap.NONE
    if rng.random() < _SHARE_WITH_HYPHENS:
        is_dropped &= ~((words["form"] == "-") & is_glued & np.append(is_glued[1:], False))
    words = words.copy()
    words["mark"] = _lost_marks(words, is_dropped)
    places = (is_dropped & is_glued).nonzero()[0]
    words["gap"][places] = [Gap.NONE if is_wide(f) else Gap.SPACE for f in words["form"][places]]
    is_followed_by_bare = np.append(is_bare[1:], is_bare[-1:])[~is_dropped]
    words = keep(words, ~is_dropped)
    ends = np.append(words["starts_sentence"][1:], True)[: len(words)]
    lacks_stop = ends & is_followed_by_bare & ~words["is_punctuation"]
    # A tokenizer leaves the stop on "etc." or the German "1854.", also where it ends a sentence.
    words["form"][lacks_stop] = [without_stop(form) for form in words["form"][lacks_stop]]
    words["mark"][lacks_stop] = np.maximum(words["mark"][lacks_stop], STOP)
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
