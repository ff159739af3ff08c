"""The component factories.

spaCy imports this module in every process, so the components load only when one is made.
"""

import inspect
from collections.abc import Callable
from dataclasses import asdict, fields, replace
from importlib import import_module
from typing import Any

from spacy.language import Language

from spacy_structpred.settings import Settings
from spacy_structpred.storage.bundle import LANGUAGE
from spacy_structpred.tasks.settings.coref import CorefSettings
from spacy_structpred.tasks.settings.parsing import ParserSettings, SegparserSettings
from spacy_structpred.tasks.settings.tagging import TaggerSettings


def _register(
    factory_name: str, class_path: str, settings_class: type[Settings], scorer: str, **meta: Any
) -> Callable[..., Any]:
    """Register a factory that takes the fields of `settings_class` as its config."""
    module_name, class_name = class_path.split(":")

    def make(nlp: Language, name: str, scorer: Callable[..., Any] | None, **settings: Any) -> Any:
        component_class = getattr(import_module(f"{__package__}.{module_name}"), class_name)
        return component_class(nlp.vocab, name, settings_class(**settings), scorer=scorer)

    # spaCy checks a config against the factory's signature, and pickle finds it by name.
    *fixed, _ = inspect.signature(make).parameters.values()
    keywords = [
        inspect.Parameter(field.name, inspect.Parameter.KEYWORD_ONLY, annotation=field.type)
        for field in fields(settings_class)
    ]
    make.__signature__ = inspect.Signature([*fixed, *keywords])  # type: ignore[attr-defined]
    make.__name__ = make.__qualname__ = f"make_{factory_name}"
    config = {**asdict(settings_class()), "scorer": {"@scorers": scorer}}
    factory = Language.factory(factory_name, default_config=config, func=make, **meta)
    # In English a component needs nothing: with bundled weights it tags and parses for itself.
    english = replace(Language.get_factory_meta(factory_name), requires=[])
    Language.set_factory_meta(f"{LANGUAGE}.{factory_name}", english)
    return factory


make_perceptron_tagger = _register(
    "perceptron_tagger",
    "tagger:PerceptronTagger",
    TaggerSettings,
    "structpred.tagger_scorer.v1",
    assigns=["token.tag", "token.pos", "token.morph"],
    default_score_weights={"pos_acc": 0.5, "tag_acc": 0.25, "morph_acc": 0.25},
)

make_swap_parser = _register(
    "swap_parser",
    "parser:SwapParser",
    ParserSettings,
    "structpred.parser_scorer.v1",
    assigns=["token.head", "token.dep", "token.is_sent_start", "doc.sents"],
    requires=["token.tag", "token.pos", "token.morph"],
    default_score_weights={"dep_uas": 0.0, "dep_las": 1.0},
)

make_doc_segparser = _register(
    "doc_segparser",
    "parser:DocSegparser",
    SegparserSettings,
    "structpred.parser_scorer.v1",
    assigns=["token.head", "token.dep", "token.is_sent_start", "doc.sents"],
    requires=["token.tag", "token.pos", "token.morph"],
    default_score_weights={"dep_uas": 0.0, "dep_las": 0.8, "boundary_f": 0.2},
)

make_latent_coref = _register(
    "latent_coref",
    "coref:LatentCoref",
    CorefSettings,
    "structpred.coref_scorer.v1",
    assigns=["doc.spans"],
    requires=["token.pos", "token.morph", "token.head", "token.dep", "token.is_sent_start"],
    default_score_weights={"coref_conll": 1.0},
)
