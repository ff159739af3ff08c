from dataclasses import dataclass

from spacy_structpred.settings import (
    Amount,
    Architecture,
    BeamWidth,
    Dropout,
    Settings,
    TableBits,
    Training,
)
from spacy_structpred.tasks.settings import DownstreamDecoding


@dataclass(frozen=True, kw_only=True)
class LemmatizerArchitecture(Architecture):
    table_bits: TableBits = 19

    @property
    def templates(self) -> list[str]:
        from spacy_structpred.tasks.lemmas.templates import FEATURES

        return self.in_place_of(FEATURES)


@dataclass(frozen=True, kw_only=True)
class LemmatizerTraining(Training):
    train_beam_width: BeamWidth = 1
    train_margin: Amount = 1.0
    feature_dropout: Dropout = 0.2
    step_damping: Amount = 0.1


@dataclass(frozen=True, kw_only=True)
class LemmatizerDecoding(DownstreamDecoding):
    beam_width: BeamWidth = 1  # The choices are independent, so a wider beam finds the same.
    overwrite: bool = False


@dataclass(frozen=True, kw_only=True)
class LemmatizerSettings(LemmatizerArchitecture, LemmatizerTraining, LemmatizerDecoding, Settings):
    """Those of `perceptron_lemmatizer`."""
