from dataclasses import dataclass

from spacy_structpred.settings import Between, architecture, decoding
from spacy_structpred.tasks.settings import WordSettings, sentences_in_piece


@dataclass(frozen=True, kw_only=True)
class TaggerSettings(WordSettings):
    beam_width: int = 4
    beam_threshold: float | None = 0.5
    train_beam_width: int = 4
    train_threshold: float | None = 3.0
    train_margin: float = 1.0
    feature_dropout: float = 0.2
    table_bits: int = 21

    per_sentence: bool = decoding(False, "Tags each of the Doc's sentences separately.")
    overwrite: bool = decoding(True, "If false, a Doc whose words all have tags is left as it is.")
    dictionary_min_count: int = decoding(
        20, "A word seen this often gets only tags that it was seen with.", Between(1)
    )
    piece_sentences: int = sentences_in_piece(3)
    find_sentences: bool = architecture(False, "Learns and sets sentence starts too.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.per_sentence and self.find_sentences:
            raise ValueError("A tagger cannot both work per_sentence and find_sentences.")

    @property
    def templates(self) -> list[str]:
        from spacy_structpred.tasks.tagging import templates

        defaults = templates.CONTEXT_FEATURES if self.context else templates.FEATURES
        return self.in_place_of(defaults + (templates.CLASS_FEATURES if self.vectors else []))
