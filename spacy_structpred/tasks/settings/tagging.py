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
class TaggerArchitecture(WordArchitecture):
    table_bits: TableBits = 21
    find_sentences: bool = False

    @property
    def templates(self) -> list[str]:
        from spacy_structpred.tasks.tagging import templates

        defaults = templates.CONTEXT_FEATURES if self.context else templates.FEATURES
        return self.in_place_of(defaults + (templates.CLASS_FEATURES if self.vectors else []))


@dataclass(frozen=True, kw_only=True)
class TaggerTraining(Training):
    train_beam_width: BeamWidth = 4
    train_threshold: Threshold = 3.0
    train_margin: Amount = 1.0
    feature_dropout: Dropout = 0.2
    piece_sentences: PieceSize = 3


@dataclass(frozen=True, kw_only=True)
class TaggerDecoding(Decoding):
    beam_width: BeamWidth = 4
    beam_threshold: Threshold = 0.5
    per_sentence: bool = False
    dictionary_min_count: Annotated[int, Between(1)] = 20


@dataclass(frozen=True, kw_only=True)
class TaggerSettings(TaggerArchitecture, TaggerTraining, TaggerDecoding, Settings):
    def __post_init__(self) -> None:
        super().__post_init__()
        if self.per_sentence and self.find_sentences:
            raise ValueError("A tagger cannot both work per_sentence and find_sentences.")
