from dataclasses import dataclass

from spacy_structpred.settings import DownstreamSettings
from spacy_structpred.tasks.parsing import labelling, reader, templates
from spacy_structpred.tasks.parsing.oracle import ORACLES
from spacy_structpred.templates import parse_templates

BOUNDARY_TIMINGS = ("early", "late", "latent")
PRESETS = ("all", "starts", "none")
MAX_N_BEST = 256


@dataclass(frozen=True, kw_only=True)
class ParserSettings(DownstreamSettings):
    beam_width: int = 4
    beam_threshold: float | None = 1.0
    train_margin: float = 1.0
    feature_dropout: float = 0.15
    step_damping: float = 0.1
    table_bits: int = 23

    label_features: list[str] | None = None
    vectors: str | None = None
    labels_in_beam: bool = False
    oracle: str = "lazy"
    n_best: int = 0
    noun_chunks: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require_choice("oracle", ORACLES)
        self.require_range("n_best", 0, MAX_N_BEST)
        if self.features is not None or self.extra_features:
            parse_templates(self.templates, reader.ATOMS)
        if self.label_features is not None:
            parse_templates(
                self.label_features, (reader if self.labels_in_beam else labelling).ATOMS
            )

    @property
    def templates(self) -> list[str]:
        extra = templates.CLASS_FEATURES if self.vectors else []
        return self.in_place_of(templates.FEATURES + extra)

    @property
    def label_templates(self) -> list[str]:
        if self.labels_in_beam:
            return self.label_features or templates.LABELLED_ARC_FEATURES
        extra = templates.CLASS_LABEL_FEATURES if self.vectors else []
        return self.label_features or templates.LABEL_FEATURES + extra


@dataclass(frozen=True, kw_only=True)
class SegparserSettings(ParserSettings):
    presets: str = "all"
    break_at_speakers: bool = True
    max_sentence_length: int = 250
    boundary_bias: float = 0.0
    boundary_margins: bool = False

    piece_sentences: int = 8
    boundary_timing: str = "late"
    trivial_trees: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require_choice("presets", PRESETS)
        self.require_choice("boundary_timing", BOUNDARY_TIMINGS)
        self.require_range("max_sentence_length", 1, 1e9)
        self.require_range("boundary_bias", -1e6, 1e6)
        self.require_range("piece_sentences", 0, 1e9)
