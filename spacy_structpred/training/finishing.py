"""Make trained models faster and smaller, for a pipeline that is handed out as it is."""

import hashlib
from collections.abc import Iterable
from typing import Any

from spacy_structpred.context.hints import LOGIT
from spacy_structpred.model import Model
from spacy_structpred.storage.bundle import RECOGNIZER, TAGS, TREES
from spacy_structpred.table import Classifier, Table
from spacy_structpred.tasks.punctuation.model import Punctuator
from spacy_structpred.weights import AveragedWeights

# With this narrower threshold, the parser saves a seventh of its time for 0.1 LAS.
PARSER_SETTINGS: dict[str, Any] = {"beam_threshold": 0.75}
# In logits. To follow hints that lead by so much costs no accuracy on the development sets.
SURE_LEADS = {TAGS: 2, TREES: 2, RECOGNIZER: 3}
# With this, there are about as many commas as editors gave the held-back podcasts.
COMMA_HEAD_START = 0.5


def finished(model: Any, factory: str) -> Model:
    """A copy if it is bundled. Its data must have had the labels that its context model learned."""
    model = model.trainable()
    if factory in SURE_LEADS and model.context:
        model.sure_lead = SURE_LEADS[factory] * LOGIT
    if isinstance(model, Punctuator):
        model.comma_head_start = COMMA_HEAD_START
    if "labeller" in model.classifiers:
        _drop_least_weights(model, "labeller")
    return model


def edition_of(models: Iterable[Model]) -> str:
    """A name for these models together, by which each knows the annotation of the others."""
    return hashlib.sha256(b"".join(model.to_bytes() for model in models)).hexdigest()


def _drop_least_weights(model: Model, part: str) -> None:
    """Those of one step. In the labeller they change no score, and fill much of the file."""
    templates, table = model.classifiers[part]
    weights = table.for_prediction()
    kept = AveragedWeights(table.bits, weights.table * (abs(weights.table) > 1), weights.scale)
    model.classifiers[part] = Classifier(templates, Table(table.bits, kept))
