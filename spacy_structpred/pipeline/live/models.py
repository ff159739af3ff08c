"""Find the components of a pipeline that a stream runs."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar, cast

from spacy.language import Language

from spacy_structpred.pipeline.disfluency import PerceptronDisfluency
from spacy_structpred.pipeline.inputs import may_be_private
from spacy_structpred.pipeline.parser import DocSegparser
from spacy_structpred.pipeline.punctuator import PerceptronPunctuator
from spacy_structpred.pipeline.stored_model import Private
from spacy_structpred.pipeline.tagger import PerceptronTagger
from spacy_structpred.storage.bundle import PUNCTUATOR, TAGS, TREES

PipeT = TypeVar("PipeT")

# The context model has learned from text that is cut off, but the parser must end a sentence there.
_MORE_TRUST = 4.0
# A boundary's score then varies more, so its other terms grow too.
_FACTORS = {"pause_weight": 3.0, "boundary_bias": 2.0}


@dataclass(frozen=True)
class LiveModels:
    punctuator: PerceptronPunctuator
    detector: PerceptronDisfluency | None
    tagger: Private | None  # Both are None if the punctuator reads no trees.
    parser: Private | None

    @classmethod
    def of(cls, nlp: Language) -> "LiveModels":
        """A pipeline without a punctuator gets its language's, and stays as it is itself."""
        punctuator = _first(nlp, PerceptronPunctuator)
        if not punctuator:
            punctuator = cast(PerceptronPunctuator, nlp.create_pipe(PUNCTUATOR))
            punctuator.name = PUNCTUATOR
        tagger = parser = None
        if punctuator.task_model.reads_trees:
            tagger = _upstream(punctuator, TAGS, _first(nlp, PerceptronTagger))
            parser = _upstream(punctuator, TREES, _first(nlp, DocSegparser))
            parser = _for_open_text(*parser)
        return cls(punctuator, _first(nlp, PerceptronDisfluency), tagger, parser)

    @cached_property
    def follow_sure_hints(self) -> bool:
        """Bundled weights are known to agree with those, unless a setting asks for more marks."""
        of_parser: Any = self.parser and self.parser.settings
        asks_for_more = self.punctuator.settings.comma_bias > 0 or (
            of_parser and of_parser.boundary_bias > 0
        )
        return self.punctuator.is_bundled and not asks_for_more


def _first(nlp: Language, kind: type[PipeT]) -> PipeT | None:
    return next((pipe for _, pipe in nlp.pipeline if isinstance(pipe, kind)), None)


def _upstream(punctuator: PerceptronPunctuator, layer: str, pipe: Any) -> Private:
    """The pipeline's own, if that is what the punctuator would read in a Doc."""
    stored, upstream = punctuator.stored, punctuator.upstream
    is_same_edition = pipe and pipe.task_model.edition == stored.model.edition
    if may_be_private(stored, upstream) and (upstream == "own" or not is_same_edition):
        return stored.private_model(layer)
    if not pipe:
        raise ValueError(
            f"'{punctuator.name}' was trained on parsed text, and a stream can get that only from "
            f"a {TAGS} and a {TREES}. Put those that it was trained with before it."
        )
    return Private(pipe.task_model, pipe.settings)


def _for_open_text(parser: Any, settings: Any) -> Private:
    if not parser.trust.weight:
        return Private(parser, settings)
    terms = {name: getattr(settings, name) * factor for name, factor in _FACTORS.items()}
    return Private(parser.trusting(_MORE_TRUST), replace(settings, **terms))
