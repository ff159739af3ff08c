"""The settings of each task, and here those that several have.

Every spaCy process imports them for the factories. So they lie apart from the tasks, and import a
task's templates only when they are asked for them.
"""

from dataclasses import dataclass
from typing import Any

from spacy_structpred.settings import Between, OneOf, Settings, architecture, decoding, training

BIAS = Between(-1e6, 1e6)


def sentences_in_piece(default: int) -> Any:
    return training(default, "Sentences in an instance; 0 is the whole document.", Between(0))


@dataclass(frozen=True, kw_only=True)
class ContextSettings(Settings):
    context: str | None = architecture(
        None,
        "The file of a [context model](context.md), or `spacy_structpred` for the English one. "
        "The default templates then use its hints.",
    )


@dataclass(frozen=True, kw_only=True)
class WordSettings(ContextSettings):
    vectors: str | None = architecture(
        None, "A spaCy pipeline whose word vectors are clustered into classes, for use as features."
    )


@dataclass(frozen=True, kw_only=True)
class DownstreamSettings(Settings):
    upstream: str = decoding(
        "auto",
        "[Where tags and trees come from](english.md#where-tags-and-trees-come-from).",
        OneOf(("auto", "doc", "own")),
    )
