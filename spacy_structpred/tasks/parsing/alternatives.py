"""What else a parser might have said, found by searching its sentences again."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from spacy_structpred.context.hints import LOGIT
from spacy_structpred.search import Beam
from spacy_structpred.settings import MAX_BEAM_WIDTH
from spacy_structpred.tasks.parsing.model import Parser
from spacy_structpred.tasks.settings.parsing import ParserSettings
from spacy_structpred.text.words import Words, sentence_slices

# A wide beam over a very long sentence would take too much memory.
_MAX_WIDTH_TIMES_LENGTH = 200_000
# The first beam has this many states for each tree, and each further one this many times more.
_STATES_PER_TREE, _WIDENING = 2, 4


class RankedTree(NamedTuple):
    score: float
    heads: np.ndarray
    labels: np.ndarray


def best_trees(parser: Parser, sentence: Words, settings: ParserSettings) -> list[RankedTree]:
    """Up to `n_best` distinct trees. Many derivations build one tree, so the beam may widen."""
    tokens = parser.tokens(sentence)
    task = parser.task(tokens, np.full(len(sentence), -1, dtype=np.int8), settings)
    widest = max(min(MAX_BEAM_WIDTH, _MAX_WIDTH_TIMES_LENGTH // len(sentence)), 1)
    width = min(max(settings.beam_width, _STATES_PER_TREE * settings.n_best), widest)
    while True:
        trees: dict[bytes, RankedTree] = {}
        for score in Beam(task, width).ranked_outputs():
            key = task.heads.tobytes() + task.labels.tobytes()
            if key not in trees:
                trees[key] = RankedTree(score, task.heads.copy(), parser.labels_of(tokens, task))
            if len(trees) == settings.n_best:
                return list(trees.values())
        if width == widest:
            return list(trees.values())
        width = min(_WIDENING * width, widest)


def boundary_margins(
    parser: Parser, words: Words, starts: np.ndarray, presets: np.ndarray, settings: ParserSettings
) -> dict[int, float]:
    """For each start that was free: how much better two sentences score than one."""
    margins = {}
    pause_scores = parser.pause_scores(words, settings)
    for first, second in pairwise(sentence_slices(starts)):
        if presets[second.start] == 1:
            continue
        tokens = parser.tokens(words[first.start : second.stop])
        scores = []
        for mark in (1, -1):
            marks = np.full(len(tokens), -1, dtype=np.int8)
            marks[second.start - first.start] = mark
            task = parser.task(tokens, marks, settings)
            beam = Beam(task, settings.beam_width, None, settings.merge_states)
            scores.append(next(beam.ranked_outputs()))
        margins[second.start] = scores[0] - scores[1]
        # The search leaves these two terms out where there is a preset.
        if pause_scores is not None:
            margins[second.start] += float(pause_scores[second.start])
        if words.hints is not None:
            logit = int(words.hints["boundary"][second.start]) / LOGIT
            margins[second.start] += parser.trust.score_of(logit)
    return margins
