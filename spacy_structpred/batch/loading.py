"""Load the pipeline that a plan asks for."""

from dataclasses import replace
from typing import Any

import spacy
from spacy.language import Language

from spacy_structpred.batch.plan import Plan
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.pipeline.factories import RIVALS
from spacy_structpred.pipeline.sentences import finds_sentences, punctuates
from spacy_structpred.storage import bundle
from spacy_structpred.storage.bundle import PUNCTUATOR, RECOGNIZER
from spacy_structpred.storage.errors import naming

_NAMES = {PUNCTUATOR: "punctuator", RECOGNIZER: "entity recogniser"}


def load_pipeline(plan: Plan) -> Language:
    with naming(plan.model):
        nlp = _with_extras(plan)
    if not (finds_sentences(nlp) or punctuates(nlp)):
        nlp.add_pipe("sentencizer", first=True)
    for _, component in nlp.pipeline:
        if plan.n_threads and isinstance(component, PerceptronPipe):
            component.settings = replace(component.settings, n_threads=plan.n_threads)
    return nlp


def _with_extras(plan: Plan) -> Language:
    """Each is the pipeline's own, or else the bundled one."""
    nlp = spacy.load(plan.model, config=_overrides_but_for(plan, plan.extras))
    missing = [name for name in plan.extras if not _has(nlp, name)]
    if any(_settings_of(plan, name) for name in plan.extras if name not in missing):
        nlp = spacy.load(plan.model, config=_overrides_but_for(plan, missing))
    for name in missing:
        if not bundle.serves(nlp.vocab.lang, name):
            raise ValueError(
                f"{plan.model} has no {_NAMES[name]}, and the bundled one is for English. Train "
                f"one with `structpred train {name} TRAIN DEV -o DIR --lang {nlp.lang}`, "
                "and use --model DIR."
            )
        nlp.add_pipe(name, config=_settings_of(plan, name))
    return nlp


def _has(nlp: Language, extra: str) -> bool:
    if extra == PUNCTUATOR:
        return punctuates(nlp)
    # An entity ruler sets `doc.ents` too, but finds only what it was told to.
    factories = {nlp.get_pipe_meta(name).factory for name in nlp.pipe_names}
    return bool(factories & {extra, *RIVALS[extra]})


def _settings_of(plan: Plan, component: str) -> dict[str, Any]:
    section = f"components.{component}."
    return {k.removeprefix(section): v for k, v in plan.overrides.items() if k.startswith(section)}


def _overrides_but_for(plan: Plan, components: list[str]) -> dict[str, Any]:
    sections = tuple(f"components.{name}." for name in components)
    return {key: value for key, value in plan.overrides.items() if not key.startswith(sections)}
