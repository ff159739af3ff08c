from dataclasses import dataclass
from typing import Annotated

from spacy_structpred.settings import (
    Amount,
    BeamWidth,
    Between,
    Decoding,
    Dropout,
    Settings,
    TableBits,
    Threshold,
    Training,
)
from spacy_structpred.tasks.settings import PieceSize, WordArchitecture


@dataclass(frozen=True, kw_only=True)
class RecognizerArchitecture(WordArchitecture):
    table_bits: TableBits = 22

    @property
    def templates(self) -> list[str]:
        from spacy_structpred.tasks.entities import templates

        own = templates.CONTEXT_FEATURES if self.context else templates.PLAIN_FEATURES
        classed = templates.CLASS_FEATURES if self.vectors else []
        return self.in_place_of(templates.FEATURES + own + classed)


@dataclass(frozen=True, kw_only=True)
class RecognizerTraining(Training):
    train_margin: Amount = 1.0
    feature_dropout: Dropout = 0.2
    step_damping: Amount = 0.1
    piece_sentences: PieceSize = 2


@dataclass(frozen=True, kw_only=True)
class RecognizerDecoding(Decoding):
    beam_width: BeamWidth = 4
    beam_threshold: Threshold = 0.75
    entity_bias: Annotated[float, Between(-1e6, 1e6)] = 0.0


@dataclass(frozen=True, kw_only=True)
class RecognizerSettings(RecognizerArchitecture, RecognizerTraining, RecognizerDecoding, Settings):
    """Those of `perceptron_ner`."""
