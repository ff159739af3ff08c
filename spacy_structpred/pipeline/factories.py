"""The component factories, whose arguments are derived from each component's settings.

spaCy imports this module in every process, so a component loads only when one is made.
"""

from collections.abc import Callable
from dataclasses import fields, replace
from inspect import Parameter, Signature
from pkgutil import resolve_name
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe

from spacy_structpred.settings import Settings
from spacy_structpred.tasks.settings.coref import CorefSettings
from spacy_structpred.tasks.settings.disfluency import DisfluencySettings
from spacy_structpred.tasks.settings.entities import RecognizerSettings
from spacy_structpred.tasks.settings.lemmas import LemmatizerSettings
from spacy_structpred.tasks.settings.parsing import ParserSettings, SegparserSettings
from spacy_structpred.tasks.settings.punctuation import PunctuatorSettings
from spacy_structpred.tasks.settings.tagging import TaggerSettings

Scorer = Callable[..., dict[str, Any]]

# By the name of each factory: where the class of its component is, and the class of its settings.
_COMPONENTS: dict[str, str] = {}
SETTINGS: dict[str, type[Settings]] = {}


def component_class(factory: str) -> Any:
    return resolve_name(_COMPONENTS[factory])


def _register(
    factory: str, component: str, settings: type[Settings], *, scorer: str, **meta: Any
) -> Callable[..., Pipe]:
    """`meta` is for `Language.factory`."""

    def make(nlp: Language, name: str, scorer: Scorer | None, **values: Any) -> Pipe:
        pipe = component_class(factory)(nlp.vocab, name, settings(**values), scorer=scorer)
        pipe.make_way_in(nlp)
        if nlp.lang and pipe.bundle and pipe.bundle.has_syntax:
            # In this language it needs nothing, as it can tag and parse for itself.
            nlp.set_factory_meta(factory, replace(nlp.get_factory_meta(factory), requires=[]))
        return pipe

    # spaCy checks the names and the types in a config against the factory's signature.
    *usual, _ = Signature.from_callable(make).parameters.values()
    keywords = [
        Parameter(each.name, Parameter.KEYWORD_ONLY, default=each.default, annotation=each.type)
        for each in fields(settings)
    ]
    make.__signature__ = Signature([*usual, *keywords])  # type: ignore[attr-defined]
    make.__name__ = make.__qualname__ = f"make_{factory}"
    _COMPONENTS[factory], SETTINGS[factory] = component, settings
    defaults = {each.name: each.default for each in keywords} | {"scorer": {"@scorers": scorer}}
    return Language.factory(factory, default_config=defaults, func=make, **meta)


_TAGS = ["token.tag", "token.pos", "token.morph"]
_TREES = ["token.head", "token.dep", "token.is_sent_start"]

make_perceptron_tagger = _register(
    "perceptron_tagger",
    "spacy_structpred.pipeline.tagger:PerceptronTagger",
    TaggerSettings,
    scorer="structpred.tagger_scorer.v1",
    assigns=_TAGS,
    default_score_weights={"pos_acc": 0.5, "tag_acc": 0.25, "morph_acc": 0.25},
)
make_swap_parser = _register(
    "swap_parser",
    "spacy_structpred.pipeline.parser:SwapParser",
    ParserSettings,
    scorer="structpred.parser_scorer.v1",
    assigns=[*_TREES, "doc.sents"],
    requires=_TAGS,
    default_score_weights={"dep_uas": 0.0, "dep_las": 1.0},
)
make_doc_segparser = _register(
    "doc_segparser",
    "spacy_structpred.pipeline.parser:DocSegparser",
    SegparserSettings,
    scorer="structpred.parser_scorer.v1",
    assigns=[*_TREES, "doc.sents"],
    requires=_TAGS,
    default_score_weights={"dep_uas": 0.0, "dep_las": 0.8, "boundary_f": 0.2},
)
make_latent_coref = _register(
    "latent_coref",
    "spacy_structpred.pipeline.coref:LatentCoref",
    CorefSettings,
    scorer="structpred.coref_scorer.v1",
    assigns=["doc.spans"],
    requires=["token.pos", "token.morph", *_TREES],
    default_score_weights={"coref_conll": 1.0},
)
make_perceptron_lemmatizer = _register(
    "perceptron_lemmatizer",
    "spacy_structpred.pipeline.lemmatizer:PerceptronLemmatizer",
    LemmatizerSettings,
    scorer="structpred.lemmatizer_scorer.v1",
    assigns=["token.lemma"],
    requires=_TAGS,
    default_score_weights={"lemma_acc": 1.0},
)
make_perceptron_punctuator = _register(
    "perceptron_punctuator",
    "spacy_structpred.pipeline.punctuator:PerceptronPunctuator",
    PunctuatorSettings,
    scorer="structpred.punctuation_scorer.v1",
    assigns=["token._.punct_after", "token._.true_case", "span._.readable", "doc._.readable"],
    default_score_weights={"punct_f": 0.5, "case_f": 0.5},
)
make_perceptron_disfluency = _register(
    "perceptron_disfluency",
    "spacy_structpred.pipeline.disfluency:PerceptronDisfluency",
    DisfluencySettings,
    scorer="structpred.disfluency_scorer.v1",
    assigns=["token._.is_disfluent"],
    default_score_weights={"disfluency_f": 1.0, "disfluency_p": 0.0, "disfluency_r": 0.0},
)
make_perceptron_ner = _register(
    "perceptron_ner",
    "spacy_structpred.pipeline.recognizer:PerceptronRecognizer",
    RecognizerSettings,
    scorer="structpred.entity_scorer.v1",
    assigns=["doc.ents", "token.ent_iob", "token.ent_type"],
    default_score_weights={"ents_f": 1.0, "ents_p": 0.0, "ents_r": 0.0, "ents_per_type": None},
)
