"""What a punctuator may change: it keeps to the sentences, and leaves edited text alone."""

import numpy as np

from spacy_structpred.doc.arrays.typography import Typography
from spacy_structpred.tasks.punctuation.passage import Choices, set_of, sets_of
from spacy_structpred.text.casing import CAPITALISED, LOWER, MIXED, UPPER
from spacy_structpred.text.gaps import Gap
from spacy_structpred.text.marks import COMMA, NO_MARK, QUESTION, STOP
from spacy_structpred.text.words import sum_by_run

ANY_CASE = set_of(LOWER, CAPITALISED, UPPER, MIXED)
# Of the words that need a capital, the share that a careful writer may leave without one.
_MOST_DELIBERATE = 0.1


def freedom_of(
    text: Typography, presets: np.ndarray, needs_capital: np.ndarray, is_in_lapse: np.ndarray
) -> Choices:
    """A sentence starts where `presets` is 1, and does not where it is -1.

    `needs_capital` is true of the words that are hardly ever written without one.
    """
    starts, next_presets = presets == 1, np.append(presets[1:], [1])
    is_marked = text.marks != NO_MARK
    is_unspoken = _is_bracketed(text, starts)
    is_unspoken[text.unspoken] = True
    is_edited = _is_edited(text, starts, is_in_lapse)
    is_settled = is_edited | is_unspoken

    may_pause = (sum_by_run(is_marked, starts) == 0) | is_in_lapse
    marks = set_of(NO_MARK) | set_of(COMMA) * may_pause
    marks = np.where(next_presets == 0, marks | set_of(STOP, QUESTION), marks)
    marks = np.where(next_presets == 1, set_of(STOP, QUESTION), marks)
    marks = np.where(_has_room_for_mark(text, starts) & ~is_settled, marks, set_of(NO_MARK))

    lacks_case = text.is_in_capitals if text.is_all_capitals else text.has_small & ~text.has_capital
    is_open = ~(text.is_address | is_unspoken)
    is_open &= ~is_edited | _is_half_cased(text, starts, needs_capital & is_open & is_edited)
    return Choices(marks, np.where(lacks_case & is_open, ANY_CASE, sets_of(text.cases)))


def _has_room_for_mark(text: Typography, starts: np.ndarray) -> np.ndarray:
    """Neither inside a word, nor beside punctuation other than brackets and quotation marks."""
    follows_word = ~text.is_punctuation[text.last_unenclosing] & ~text.opens_bracket
    blocks = text.is_punctuation & ~text.encloses & (~starts | (text.marks != NO_MARK))
    return follows_word & ~text.is_joined & ~np.append(blocks[1:], False)


def _is_edited(text: Typography, starts: np.ndarray, is_in_lapse: np.ndarray) -> np.ndarray:
    """Whether a word is in a sentence or a heading that was written out in full.

    These are read as they were written, so that a wrong boundary inside one changes nothing.
    """
    if text.is_all_capitals or (text.has_small.any() and not text.has_capital.any()):
        return np.zeros(len(starts), bool)
    starts_line, is_closed = text.gaps >= Gap.LINE_BREAK, text.closing_marks != NO_MARK
    starts = starts & (starts_line | text.starts_after_marks())
    ends = np.append(starts[1:], True)
    is_closed = sum_by_run(ends & is_closed, starts) > 0
    has_own_lines = sum_by_run(starts & starts_line, starts) > 0
    has_own_lines &= sum_by_run(ends & np.append(starts_line[1:], True), starts) > 0
    is_heading = has_own_lines & (is_closed.mean() > 0.5)
    is_careless = (text.first_words(starts) & text.starts_small) | is_in_lapse
    return (is_closed | is_heading) & (sum_by_run(is_careless, starts) == 0)


def _is_half_cased(text: Typography, starts: np.ndarray, needs_capital: np.ndarray) -> np.ndarray:
    """Whether a word's sentence has something like "london" or "i".

    Among many names with capitals, one without is meant so, as "china" or "august" may be.
    """
    counts = needs_capital & ~text.first_words(starts) & ~np.roll(text.is_joined, 1)
    lacks_capital = counts & text.starts_small & ~text.has_capital
    is_careless = lacks_capital.sum() > _MOST_DELIBERATE * counts.sum()
    return sum_by_run(lacks_capital, starts) >= (1 if is_careless else 2)


def _is_bracketed(text: Typography, starts: np.ndarray) -> np.ndarray:
    """Whether a word is in a sentence such as `[Music]`."""
    ends = np.append(starts[1:], True)
    edges = (starts & text.opens_bracket) | (ends & text.closes_bracket)
    return (sum_by_run(edges, starts) == 2) & (sum_by_run(text.closes_bracket, starts) == 1)
