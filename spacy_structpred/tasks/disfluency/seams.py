"""Whether a comma belongs at a seam, which is where words have been left out.

Transcribers and punctuators put commas around a filler wherever it stands. So the context model
reads the fluent words again, bare, and says whether they would have had a mark there.
"""

import numpy as np

from spacy_structpred.context.model import ContextModel
from spacy_structpred.tasks.disfluency.speech import Speech
from spacy_structpred.text.gaps import Gap
from spacy_structpred.text.marks import NO_MARK, Commas
from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words

_REACH = 8  # In words, on each side of a seam
_SHAPE = SPELLING_COLUMNS.index("shape")
_LOWER, _CAPITALISED, _UPPER = spell_words(["ab", "Ab", "AB"])[:, _SHAPE]


def commas_at_seams(
    speech: Speech, is_disfluent: np.ndarray, gone: np.ndarray, context: ContextModel | None
) -> list[int]:
    """One of Commas for each of the disfluent words `gone`. That of the first in a row counts."""
    if context is None:
        return [Commas.FIRST.value] * len(gone)
    fluent = speech.words[~is_disfluent]
    befores = gone - is_disfluent.cumsum()[gone]  # Among the fluent words
    is_near = np.zeros(len(fluent), bool)
    for before in set(befores.tolist()):
        is_near[max(before + 1 - _REACH, 0) : before + 1 + _REACH] = True
    has_mark = np.zeros(len(fluent) + 1, bool)
    has_mark[:-1][is_near] = _lack_marks(speech, fluent[is_near], context)
    return np.where(has_mark[befores], Commas.ONE, Commas.NONE).tolist()


def _lack_marks(speech: Speech, words: np.ndarray, context: ContextModel) -> np.ndarray:
    sizes = words["stop"] - words["first"]
    ends = sizes.cumsum()
    tokens = np.repeat(words["stop"] - ends, sizes) + np.arange(sizes.sum())
    spelling, gaps = speech.spelling[tokens], np.zeros(len(tokens), np.uint8)
    shapes = spelling[:, _SHAPE]
    shapes[(shapes == _CAPITALISED) | (shapes == _UPPER)] = _LOWER
    gaps[ends - sizes] = Gap.SPACE
    return context.read(spelling, gaps, is_open=True)["mark"]["best"][ends - 1] != NO_MARK
