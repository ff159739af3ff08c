"""Load the pipeline that a plan asks for."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import spacy
from spacy.language import Language

from spacy_structpred.batch.plan import Plan
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.pipeline.coref import LatentCoref
from spacy_structpred.pipeline.factories import component_class
from spacy_structpred.pipeline.punctuator import PerceptronPunctuator
from spacy_structpred.pipeline.sentences import finds_sentences, punctuates
from spacy_structpred.storage import bundle
from spacy_structpred.storage.bundle import DETECTOR, PUNCTUATOR, RECOGNIZER
from spacy_structpred.storage.errors import naming
from spacy_structpred.tasks.coref.characters.cast import CastRow

_NAMES = {
    DETECTOR: "disfluency detector",
    PUNCTUATOR: "punctuator",
    RECOGNIZER: "entity recogniser",
}


def load_pipeline(plan: Plan) -> Language:
    with naming(plan.model):
        nlp = _with_extras(plan)
    if not (finds_sentences(nlp) or punctuates(nlp)):
        nlp.add_pipe("sentencizer", first=True)
    if plan.n_threads:
        use_threads(nlp, plan.n_threads)
    for _, component in nlp.pipeline:
        if isinstance(component, PerceptronPunctuator):
            component.add_written_forms(plan.numbers, plan.glossary or [])
    if plan.cast is not None:
        _use_cast(nlp, plan.cast, plan.model)
    return nlp


def use_threads(nlp: Language, n_threads: int) -> None:
    for _, component in nlp.pipeline:
        if isinstance(component, PerceptronPipe):
            component.settings = replace(component.settings, n_threads=n_threads)


def _use_cast(nlp: Language, rows: list[CastRow], model: str) -> None:
    resolvers = [component for _, component in nlp.pipeline if isinstance(component, LatentCoref)]
    if not resolvers:
        raise ValueError(f"--cast is for coreference, and {model} has no latent_coref.")
    for resolver in resolvers:
        resolver.use_cast("--cast", rows)


def _with_extras(plan: Plan) -> Language:
    """Each is the pipeline's own, or else the bundled one.

    An override may name it by its factory, whatever the pipeline calls it.
    """
    sections = tuple(f"components.{factory}." for factory in bundle.EXTRAS)
    others = {key: value for key, value in plan.overrides.items() if not key.startswith(sections)}
    nlp = spacy.load(plan.model, config=others)
    missing = [factory for factory in plan.extras if not _has(nlp, factory)]
    own = {
        f"components.{_name_in(nlp, factory)}.{key}": value
        for factory in bundle.EXTRAS
        if factory not in missing
        for key, value in _settings_of(plan.overrides, factory).items()
    }
    if own:
        nlp = spacy.load(plan.model, config=others | own)
    for factory in missing:
        # A number is read across the words that the detector leaves out.
        before = _name_in(nlp, PUNCTUATOR) if factory == DETECTOR and punctuates(nlp) else None
        config = _settings_of(plan.overrides, factory)
        added: Any = nlp.add_pipe(factory, before=before, config=config)
        if not (added.is_trained or added.bundled_values):
            raise ValueError(
                f"{plan.model} has no {_NAMES[factory]}, and none is bundled for its language. "
                f"Train one with `structpred train {factory} TRAIN DEV -o DIR --lang {nlp.lang}`, "
                "and use --model DIR."
            )
    return nlp


def _has(nlp: Language, extra: str) -> bool:
    if extra == PUNCTUATOR:
        return punctuates(nlp)
    # An entity ruler sets `doc.ents` too, but finds only what it was told to.
    factories = {nlp.get_pipe_meta(name).factory for name in nlp.pipe_names}
    return bool(factories & {extra, *component_class(extra).rivals})


def _name_in(nlp: Language, factory: str) -> str:
    names = [name for name in nlp.pipe_names if nlp.get_pipe_meta(name).factory == factory]
    return factory if factory in names or not names else names[0]


def _settings_of(overrides: Mapping[str, Any], component: str) -> dict[str, Any]:
    section = f"components.{component}."
    return {k.removeprefix(section): v for k, v in overrides.items() if k.startswith(section)}
