from dataclasses import dataclass

from spacy_structpred.settings import decoding
from spacy_structpred.tasks.settings import DownstreamSettings


@dataclass(frozen=True, kw_only=True)
class LemmatizerSettings(DownstreamSettings):
    beam_width: int = 1  # The choices are independent, so a wider beam finds the same.
    train_beam_width: int = 1
    train_margin: float = 1.0
    feature_dropout: float = 0.2
    step_damping: float = 0.1
    table_bits: int = 19

    overwrite: bool = decoding(False, "Replaces the lemmas that a Doc has already.")

    @property
    def templates(self) -> list[str]:
        from spacy_structpred.tasks.lemmas.templates import FEATURES

        return self.in_place_of(FEATURES)
