from dataclasses import dataclass
from typing import Annotated

from spacy_structpred.settings import (
    Amount,
    BeamWidth,
    Between,
    Dropout,
    Settings,
    TableBits,
    Threshold,
    Training,
)
from spacy_structpred.tasks.settings import ContextArchitecture, DownstreamDecoding, PieceSize


@dataclass(frozen=True, kw_only=True)
class PunctuatorArchitecture(ContextArchitecture):
    table_bits: TableBits = 22

    @property
    def templates(self) -> list[str]:
        from spacy_structpred.tasks.punctuation.templates import CONTEXT_FEATURES, FEATURES

        return self.in_place_of(FEATURES + (CONTEXT_FEATURES if self.context else []))


@dataclass(frozen=True, kw_only=True)
class PunctuatorTraining(Training):
    train_beam_width: BeamWidth = 2
    train_margin: Amount = 1.0
    feature_dropout: Dropout = 0.1
    step_damping: Amount = 0.1
    piece_sentences: PieceSize = 8


@dataclass(frozen=True, kw_only=True)
class PunctuatorDecoding(DownstreamDecoding):
    beam_width: BeamWidth = 2
    beam_threshold: Threshold = 0.5
    comma_bias: Annotated[float, Between(-1e6, 1e6)] = 0.0
    question_bias: Annotated[float, Between(-1e6, 1e6)] = 0.4


@dataclass(frozen=True, kw_only=True)
class PunctuatorSettings(PunctuatorArchitecture, PunctuatorTraining, PunctuatorDecoding, Settings):
    """Those of `perceptron_punctuator`."""
