"""Load the pipeline that a plan asks for."""

from dataclasses import replace

import spacy
from spacy.language import Language

from spacy_structpred.batch.plan import Plan
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.pipeline.sentences import finds_sentences, punctuates
from spacy_structpred.storage import bundle
from spacy_structpred.storage.bundle import PUNCTUATOR
from spacy_structpred.storage.errors import naming

_PUNCTUATOR_SECTION = f"components.{PUNCTUATOR}."


def load_pipeline(plan: Plan) -> Language:
    with naming(plan.model):
        if plan.punctuate:
            nlp = _with_punctuator(plan)
        else:
            nlp = spacy.load(plan.model, config=dict(plan.overrides))
    if not (finds_sentences(nlp) or punctuates(nlp)):
        nlp.add_pipe("sentencizer", first=True)
    for _, component in nlp.pipeline:
        if plan.n_threads and isinstance(component, PerceptronPipe):
            component.settings = replace(component.settings, n_threads=plan.n_threads)
    return nlp


def _with_punctuator(plan: Plan) -> Language:
    """The pipeline's own, or else the bundled one."""
    others, settings = {}, {}
    for key, value in plan.overrides.items():
        if key.startswith(_PUNCTUATOR_SECTION):
            settings[key.removeprefix(_PUNCTUATOR_SECTION)] = value
        else:
            others[key] = value
    nlp = spacy.load(plan.model, config=others)
    if punctuates(nlp):
        return spacy.load(plan.model, config=dict(plan.overrides)) if settings else nlp
    if not bundle.serves(nlp.vocab.lang, PUNCTUATOR):
        raise ValueError(
            f"{plan.model} has no punctuator, and the bundled one is for English. Train one with "
            f"`structpred train {PUNCTUATOR} TRAIN DEV -o DIR --lang {nlp.lang}`, "
            "and use --model DIR."
        )
    nlp.add_pipe(PUNCTUATOR, config=settings)
    return nlp
