"""The settings of both parsers.

One model serves both. Where only `doc_segparser` has a setting, the model reads a property,
which for `swap_parser` says what holds when the sentences are given.
"""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from spacy_structpred.settings import (
    Amount,
    BeamWidth,
    Between,
    Dropout,
    OneOf,
    Settings,
    TableBits,
    Threshold,
    Training,
)
from spacy_structpred.tasks.settings import DownstreamDecoding, PieceSize, WordArchitecture

ORACLES = ("eager", "lazy", "minimal", "nd_swap", "nd_all")
BOUNDARY_TIMINGS = ("early", "late", "latent")
PRESETS = ("all", "starts", "none")
MAX_N_BEST = 256
# Longer than any text, and small enough to be added to in a C int.
NO_LIMIT = 2**29


class Boundaries(NamedTuple):
    """How a search treats the sentence boundaries that are left to it."""

    max_sentence_length: int = NO_LIMIT
    bias: float = 0.0
    has_margins: bool = False
    pause_weight: float = 0.0


@dataclass(frozen=True, kw_only=True)
class ParserArchitecture(WordArchitecture):
    table_bits: TableBits = 23
    label_features: list[str] | None = None
    labels_in_beam: bool = False

    @property
    def timing(self) -> str:
        return "never"

    @property
    def has_trivial_trees(self) -> bool:
        return False

    @property
    def templates(self) -> list[str]:
        from spacy_structpred.tasks.parsing import context_templates, templates

        defaults = (context_templates if self.context else templates).FEATURES
        return self.in_place_of(defaults + (templates.CLASS_FEATURES if self.vectors else []))

    @property
    def label_templates(self) -> list[str]:
        from spacy_structpred.tasks.parsing import context_templates, templates

        if self.label_features is not None:
            return self.label_features
        defaults = context_templates if self.context else templates
        if self.labels_in_beam:
            return defaults.LABELLED_ARC_FEATURES
        return defaults.LABEL_FEATURES + (templates.CLASS_LABEL_FEATURES if self.vectors else [])


@dataclass(frozen=True, kw_only=True)
class ParserTraining(Training):
    train_margin: Amount = 1.0
    feature_dropout: Dropout = 0.15
    step_damping: Amount = 0.1
    oracle: Annotated[str, OneOf(ORACLES)] = "lazy"

    @property
    def sentences_in_piece(self) -> int:
        return 1


@dataclass(frozen=True, kw_only=True)
class ParserDecoding(DownstreamDecoding):
    beam_width: BeamWidth = 4
    beam_threshold: Threshold = 1.0
    n_best: Annotated[int, Between(0, MAX_N_BEST)] = 0
    noun_chunks: bool = True

    @property
    def boundaries(self) -> Boundaries:
        return Boundaries()


@dataclass(frozen=True, kw_only=True)
class ParserSettings(ParserArchitecture, ParserTraining, ParserDecoding, Settings):
    """Those of `swap_parser`."""


@dataclass(frozen=True, kw_only=True)
class SegparserArchitecture(ParserArchitecture):
    boundary_timing: Annotated[str, OneOf(BOUNDARY_TIMINGS)] = "late"
    trivial_trees: bool = False

    @property
    def timing(self) -> str:
        return self.boundary_timing

    @property
    def has_trivial_trees(self) -> bool:
        return self.trivial_trees


@dataclass(frozen=True, kw_only=True)
class SegparserTraining(ParserTraining):
    piece_sentences: PieceSize = 8

    @property
    def sentences_in_piece(self) -> int:
        return self.piece_sentences


@dataclass(frozen=True, kw_only=True)
class SegparserDecoding(ParserDecoding):
    presets: Annotated[str, OneOf(PRESETS)] = "all"
    break_at_speakers: bool = True
    max_sentence_length: Annotated[int, Between(1)] = 250
    boundary_bias: Annotated[float, Between(-1e6, 1e6)] = 0.0
    boundary_margins: bool = False
    pause_weight: Annotated[float, Between(0, 1e6)] = 2.5

    @property
    def boundaries(self) -> Boundaries:
        return Boundaries(
            self.max_sentence_length, self.boundary_bias, self.boundary_margins, self.pause_weight
        )


@dataclass(frozen=True, kw_only=True)
class SegparserSettings(
    SegparserArchitecture, SegparserTraining, SegparserDecoding, ParserSettings
):
    """Those of `doc_segparser`."""
