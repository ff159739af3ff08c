"""The settings of each task.

Every spaCy process imports them for the factories' defaults. So they lie apart from the tasks,
and import a task's templates only when they are asked for them.
"""

from dataclasses import dataclass
from typing import Annotated

from spacy_structpred.settings import Architecture, Between, Decoding, OneOf

PieceSize = Annotated[int, Between(0)]  # 0 is a whole document.


@dataclass(frozen=True, kw_only=True)
class ContextArchitecture(Architecture):
    """Of a model that can have a context model."""

    context: str | None = None


@dataclass(frozen=True, kw_only=True)
class WordArchitecture(ContextArchitecture):
    """Of a model that can have word classes too."""

    vectors: str | None = None


@dataclass(frozen=True, kw_only=True)
class DownstreamDecoding(Decoding):
    """Of a model that reads tags or trees."""

    upstream: Annotated[str, OneOf(("auto", "doc", "own"))] = "auto"
