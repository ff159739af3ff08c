"""Keep pickles independent of the package's layout.

Pickle refers to a class or a function by its module. Ours are referred to by their names alone,
which `spacy_structpred.unpickle` looks up. So a module may move, but a name here never changes.
"""

import sys
from functools import partial
from pkgutil import resolve_name
from types import MethodType, ModuleType
from typing import Any

# All that a pickle may refer to, by the module that has it today.
HOMES = {
    "spacy_structpred.context.model": ["ContextModel"],
    "spacy_structpred.doc.edits": ["Replacement"],
    "spacy_structpred.doc.extensions.noun_chunks": ["NounChunks"],
    "spacy_structpred.doc.extensions.parsing": ["ScoredTree"],
    "spacy_structpred.pipeline.coref": ["LatentCoref"],
    "spacy_structpred.pipeline.disfluency": ["PerceptronDisfluency"],
    "spacy_structpred.pipeline.lemmatizer": ["PerceptronLemmatizer"],
    "spacy_structpred.pipeline.parser": ["DocSegparser", "SwapParser"],
    "spacy_structpred.pipeline.punctuator": ["PerceptronPunctuator"],
    "spacy_structpred.pipeline.recognizer": ["PerceptronRecognizer"],
    "spacy_structpred.pipeline.tagger": ["PerceptronTagger"],
    "spacy_structpred.pipeline.tokenizer": ["TreebankTokenizer"],
    "spacy_structpred.scoring.coref_scorer": ["score_clusters", "score_resolver"],
    "spacy_structpred.scoring.disfluency_scorer": ["score_disfluency"],
    "spacy_structpred.scoring.entity_scorer": ["score_entities"],
    "spacy_structpred.scoring.lemma_scorer": ["score_lemmas"],
    "spacy_structpred.scoring.punctuation_scorer": ["score_punctuation"],
    "spacy_structpred.scoring.scorers": [
        *("score_parser", "score_parses", "score_tagger", "score_tags")
    ],
    "spacy_structpred.settings": ["Settings"],
    "spacy_structpred.tasks.coref.model": ["Resolver"],
    "spacy_structpred.tasks.custom.perceptron": ["Perceptron"],
    "spacy_structpred.tasks.disfluency.model": ["Detector"],
    "spacy_structpred.tasks.entities.model": ["Recognizer"],
    "spacy_structpred.tasks.lemmas.model": ["Lemmatizer"],
    "spacy_structpred.tasks.parsing.model": ["Parser"],
    "spacy_structpred.tasks.punctuation.model": ["Punctuator"],
    "spacy_structpred.tasks.settings.coref": ["CorefSettings"],
    "spacy_structpred.tasks.settings.disfluency": ["DisfluencySettings"],
    "spacy_structpred.tasks.settings.entities": ["RecognizerSettings"],
    "spacy_structpred.tasks.settings.lemmas": ["LemmatizerSettings"],
    "spacy_structpred.tasks.settings.parsing": ["ParserSettings", "SegparserSettings"],
    "spacy_structpred.tasks.settings.punctuation": ["PunctuatorSettings"],
    "spacy_structpred.tasks.settings.tagging": ["TaggerSettings"],
    "spacy_structpred.tasks.tagging.model": ["Tagger"],
    "spacy_structpred.tasks.tokens.model": ["TokenModel"],
}
_HOME_OF = {name: module for module, names in HOMES.items() for name in names}

# Pickles from before `unpickle` name modules. These are the ones that are gone, and their packages.
_FORMER_HOMES = {
    "coref": [],
    "coref.settings": ["CorefSettings"],
    "custom": [],
    "custom.perceptron": ["Perceptron"],
    "parsing": [],
    "parsing.settings": ["ParserSettings", "SegparserSettings"],
    "pipeline.coref_scorer": ["score_clusters"],
    "pipeline.noun_chunks": ["NounChunks"],
    "pipeline.parser_extensions": ["ScoredTree"],
    "pipeline.scorers": ["score_parses", "score_tags"],
    "tagging": [],
    "tagging.settings": ["TaggerSettings"],
}


def unpickle(name: str) -> Any:
    """The class, method or function that a pickle knows by this name."""
    module = _HOME_OF.get(name.partition(".")[0])
    if module is None:
        raise ValueError(f"This pickle needs {name}, so upgrade spacy-structpred.")
    return resolve_name(f"{module}:{name}")


unpickle.__module__ = "spacy_structpred"  # The one path that pickles hold.


def by_name(maker: Any) -> Any:
    """For `__reduce__` to return in place of a class, a class's method or a function.

    What is not in HOMES, such as a user's subclass or scorer, is pickled as usual.
    """
    owner = maker.__self__ if isinstance(maker, MethodType) else maker
    name = getattr(owner, "__name__", "")
    if name not in _HOME_OF or owner.__module__ != _HOME_OF[name]:
        return maker
    return _Reference(name if owner is maker else f"{name}.{maker.__name__}")


class _Reference:
    def __init__(self, name: str) -> None:
        self._name = name

    def __reduce__(self) -> tuple[Any, ...]:
        return unpickle, (self._name,)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """`copy.copy` uses what `__reduce__` returns without pickling it."""
        return unpickle(self._name)(*args, **kwargs)


def add_former_homes() -> None:
    """Pickle imports what it names before any other code of ours runs, so these must be ready."""
    for path, names in _FORMER_HOMES.items():
        module = ModuleType(f"spacy_structpred.{path}")
        module.__getattr__ = partial(_one_of, names)  # type: ignore[method-assign]
        sys.modules[module.__name__] = module


def _one_of(names: list[str], name: str) -> Any:
    if name not in names:
        raise AttributeError(name)
    return unpickle(name)
