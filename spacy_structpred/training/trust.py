"""Choose on dev data how far a parser trusts its context model about sentence boundaries.

A context model that has read little, or that has learned other conventions than the treebank's,
finds boundaries worse than the perceptron does.
"""

from collections.abc import Callable, Container
from functools import partial
from typing import Any

from spacy.language import Language

from spacy_structpred.pipeline.parser import DocSegparser
from spacy_structpred.tasks.parsing.model import TRUST_IN_CONTEXT

# What spaCy's loop asks for after an epoch: the score that picks the best one, and all scores.
Result = tuple[float, dict[str, Any]]

WEIGHTS = (1.0, 0.5, 0.25, 0.0)
# The context model has read more kinds of text than a dev set has, so it wins a near tie.
NEGLIGIBLE_F1 = 0.005


def choosing_trust(
    evaluate: Callable[[], Result], nlp: Language, frozen: Container[str]
) -> Callable[[], Result]:
    """An evaluation that first sets the trust of each parser that is being trained."""
    for name, pipe in nlp.pipeline:
        if isinstance(pipe, DocSegparser) and name not in frozen and pipe.task_model.context:
            evaluate = partial(_with_best_trust, pipe, evaluate)
    return evaluate


def _with_best_trust(pipe: DocSegparser, evaluate: Callable[[], Result]) -> Result:
    parser, results = pipe.task_model, {}
    for weight in WEIGHTS:
        parser.trust = TRUST_IN_CONTEXT._replace(weight=weight)
        results[parser.trust] = evaluate()
    boundary_f = {trust: scores.get("boundary_f", 0) for trust, (_, scores) in results.items()}
    enough = max(boundary_f.values()) - NEGLIGIBLE_F1
    parser.trust = max(trust for trust in results if boundary_f[trust] >= enough)
    return results[parser.trust]
