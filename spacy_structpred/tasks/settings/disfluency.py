from dataclasses import dataclass

from spacy_structpred.settings import decoding
from spacy_structpred.tasks.settings import BIAS, ContextSettings


@dataclass(frozen=True, kw_only=True)
class DisfluencySettings(ContextSettings):
    beam_width: int = 4
    beam_threshold: float | None = 2.0
    train_beam_width: int = 4
    train_margin: float = 1.0
    feature_dropout: float = 0.15
    step_damping: float = 0.1
    table_bits: int = 20

    disfluency_bias: float = decoding(
        0.0, "Added to the score of each word that is left out.", BIAS
    )

    @property
    def templates(self) -> list[str]:
        from spacy_structpred.tasks.disfluency.templates import CONTEXT_FEATURES, FEATURES

        return self.in_place_of(FEATURES + (CONTEXT_FEATURES if self.context else []))
