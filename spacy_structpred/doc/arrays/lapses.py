"""Find the lapses of a punctuated text: the stretches in which a recogniser wrote no marks."""

import numpy as np

from spacy_structpred.context.hints import LOGIT
from spacy_structpred.doc.arrays.typography import Typography
from spacy_structpred.text.marks import NO_MARK
from spacy_structpred.text.words import sum_by_run

_LONGEST_EDITED_RUN = 60


def lapses_by_models(text: Typography, starts: np.ndarray, hints: np.ndarray | None) -> np.ndarray:
    """The runs of words between two marks in which the parser has ended a sentence.

    The context model must be fairly sure that a mark is missing there. Without one, the next word
    must lack a capital.
    """
    lacks_stop = np.append(starts[1:], False) & ~text.is_punctuation
    if hints is None:
        lacks_stop &= np.roll(text.starts_small, -1)
    else:
        mark = hints["mark"]
        # If it wavers between two marks, it is still sure that there is one.
        is_sure = (mark["second"] != NO_MARK) | (mark["lead"] >= LOGIT)
        lacks_stop &= (mark["best"] != NO_MARK) & is_sure
    is_marked = text.marks != NO_MARK
    return sum_by_run(lacks_stop & ~is_marked, is_marked) > 0


def lapses_by_length(text: Typography) -> np.ndarray:
    """For a punctuator that has no parser to ask, or that was saved with this rule."""
    return sum_by_run(~text.is_punctuation, text.marks != NO_MARK) > _LONGEST_EDITED_RUN
