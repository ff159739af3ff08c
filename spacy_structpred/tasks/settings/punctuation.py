from dataclasses import dataclass

from spacy_structpred.settings import decoding
from spacy_structpred.tasks.settings import (
    BIAS,
    ContextSettings,
    DownstreamSettings,
    sentences_in_piece,
)


@dataclass(frozen=True, kw_only=True)
class PunctuatorSettings(ContextSettings, DownstreamSettings):
    beam_width: int = 2
    beam_threshold: float | None = 0.5
    train_beam_width: int = 2
    train_margin: float = 1.0
    feature_dropout: float = 0.1
    step_damping: float = 0.1
    table_bits: int = 22

    comma_bias: float = decoding(0.0, "Added to the score of each comma.", BIAS)
    question_bias: float = decoding(0.4, "Added to the score of each question mark.", BIAS)
    numbers: bool = decoding(False, "Writes [spoken numbers](clean-read.md#numbers) in digits.")
    glossary: str | list[str] | None = decoding(
        None, "The file of a [glossary](clean-read.md#glossary), or a list of its lines."
    )
    piece_sentences: int = sentences_in_piece(8)

    @property
    def templates(self) -> list[str]:
        from spacy_structpred.tasks.punctuation.templates import CONTEXT_FEATURES, FEATURES

        return self.in_place_of(FEATURES + (CONTEXT_FEATURES if self.context else []))
