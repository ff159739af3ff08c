from dataclasses import dataclass

from spacy_structpred.settings import decoding
from spacy_structpred.tasks.settings import BIAS, WordSettings, sentences_in_piece


@dataclass(frozen=True, kw_only=True)
class RecognizerSettings(WordSettings):
    beam_width: int = 4
    beam_threshold: float | None = 0.75
    train_margin: float = 1.0
    feature_dropout: float = 0.2
    step_damping: float = 0.1
    table_bits: int = 22

    entity_bias: float = decoding(
        0.0,
        "Added to the score of each word in an entity. Above 0 it finds more, and more that are "
        "wrong.",
        BIAS,
    )
    piece_sentences: int = sentences_in_piece(2)

    @property
    def templates(self) -> list[str]:
        from spacy_structpred.tasks.entities import templates

        own = templates.CONTEXT_FEATURES if self.context else templates.PLAIN_FEATURES
        classed = templates.CLASS_FEATURES if self.vectors else []
        return self.in_place_of(templates.FEATURES + own + classed)
