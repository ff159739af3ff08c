from dataclasses import dataclass

from spacy_structpred.settings import ComponentSettings
from spacy_structpred.tasks.tagging.templates import ATOMS, CLASS_FEATURES, FEATURES
from spacy_structpred.templates import parse_templates


@dataclass(frozen=True, kw_only=True)
class TaggerSettings(ComponentSettings):
    beam_width: int = 4
    beam_threshold: float | None = 0.5
    train_beam_width: int = 4
    train_threshold: float | None = 3.0
    train_margin: float = 1.0
    feature_dropout: float = 0.2
    table_bits: int = 21

    vectors: str | None = None
    per_sentence: bool = False
    find_sentences: bool = False
    dictionary_min_count: int = 20
    piece_sentences: int = 3

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require_range("dictionary_min_count", 1, 1e9)
        self.require_range("piece_sentences", 0, 1e9)
        if self.per_sentence and self.find_sentences:
            raise ValueError("A tagger cannot both work per_sentence and find_sentences.")
        if self.features is not None or self.extra_features:
            parse_templates(self.templates, ATOMS)

    @property
    def templates(self) -> list[str]:
        return self.in_place_of(FEATURES + (CLASS_FEATURES if self.vectors else []))
