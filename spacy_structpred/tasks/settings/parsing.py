"""The settings of both parsers, which one model serves."""

from dataclasses import dataclass

from spacy_structpred.settings import Between, OneOf, architecture, decoding, training
from spacy_structpred.tasks.settings import (
    BIAS,
    DownstreamSettings,
    WordSettings,
    sentences_in_piece,
)

ORACLES = ("eager", "lazy", "minimal", "nd_swap", "nd_all")
# Longer than any text, and small enough to be added to in a C int.
NO_LIMIT = 2**29


@dataclass(frozen=True, kw_only=True)
class ParserSettings(WordSettings, DownstreamSettings):
    beam_width: int = 4
    beam_threshold: float | None = 1.0
    train_margin: float = 1.0
    feature_dropout: float = 0.15
    step_damping: float = 0.1
    table_bits: int = 23

    n_best: int = decoding(
        0,
        "How many [alternative trees](parsing.md#extensions) to keep for each sentence.",
        Between(0, 256),
    )
    noun_chunks: bool = decoding(True, "Makes `doc.noun_chunks` work on UD trees.")
    oracle: str = training(
        "lazy",
        "When the gold path swaps words to build crossing arcs: `eager` as early as it can, `lazy` "
        "later and less often, `minimal` as seldom as possible. With `nd_swap` the model chooses "
        "when to swap, and with `nd_all` also when to attach words.",
        OneOf(ORACLES),
    )
    label_features: list[str] | None = architecture(
        None, "[Templates](features.md) for the labels, in place of the defaults."
    )
    labels_in_beam: bool = architecture(
        False, "Chooses labels during the search. By default a classifier labels the finished tree."
    )

    # These are settings only of `doc_segparser`. This is what holds when the sentences are given.
    max_sentence_length = NO_LIMIT
    boundary_bias = 0.0
    boundary_margins = False
    pause_weight = 0.0
    piece_sentences = 1
    boundary_timing = "never"
    trivial_trees = False

    @property
    def templates(self) -> list[str]:
        from spacy_structpred.tasks.parsing import context_templates, templates

        defaults = (context_templates if self.context else templates).FEATURES
        return self.in_place_of(defaults + (templates.CLASS_FEATURES if self.vectors else []))

    @property
    def label_templates(self) -> list[str]:
        from spacy_structpred.tasks.parsing import context_templates, templates

        if self.label_features is not None:
            return self.label_features
        defaults = context_templates if self.context else templates
        if self.labels_in_beam:
            return defaults.LABELLED_ARC_FEATURES
        return defaults.LABEL_FEATURES + (templates.CLASS_LABEL_FEATURES if self.vectors else [])


@dataclass(frozen=True, kw_only=True)
class SegparserSettings(ParserSettings):
    presets: str = decoding(
        "all",
        "Which [values of `is_sent_start`](parsing.md#sentence-boundaries) the parser obeys.",
        OneOf(("all", "starts", "none")),
    )
    break_at_speakers: bool = decoding(True, "Each speaker's turn starts a sentence.")
    max_sentence_length: int = decoding(250, "The most words in a sentence.", Between(1))
    boundary_bias: float = decoding(
        0.0, "Added to the score of each boundary. Above 0 it gives shorter sentences.", BIAS
    )
    boundary_margins: bool = decoding(False, "Fills `token._.boundary_margin`.")
    pause_weight: float = decoding(
        2.5, "How much [a pause](parsing.md#pauses) counts towards a boundary.", Between(0, 1e6)
    )
    piece_sentences: int = sentences_in_piece(8)
    boundary_timing: str = architecture(
        "late",
        "When the parser makes the move that ends a sentence (SentBound): `early`, as soon as it "
        "has read the last word; `late`, once the tree is built; `latent`, when the model likes.",
        OneOf(("early", "late", "latent")),
    )
    trivial_trees: bool = architecture(False, "Learns and sets only sentence starts, and no trees.")
