from dataclasses import dataclass

from spacy_structpred.settings import HUGE, Between, architecture, decoding, training
from spacy_structpred.tasks.settings import ContextSettings, DownstreamSettings

# A mistake that cost nothing would never be learned from.
_COST = Between(0.001)


@dataclass(frozen=True, kw_only=True)
class CorefSettings(ContextSettings, DownstreamSettings):
    beam_width: int = 4
    beam_threshold: float | None = 0.5
    train_beam_width: int = 4
    train_margin: float = 1.0
    feature_dropout: float = 0.35
    table_bits: int = 21

    span_prefix: str = decoding("coref_clusters", "The start of the clusters' keys in `doc.spans`.")
    mentions_key: str | None = decoding(None, "The key of your own mentions in `doc.spans`.")
    keep_singletons: bool = decoding(
        False, "Also writes likely mentions that link to nothing, as clusters of one."
    )
    link_threshold: float = decoding(
        0.0, "A link must score this much better than starting a new cluster.", Between(-HUGE)
    )
    filter_threshold: float | None = decoding(
        3.0,
        "A classifier rates how likely each mention is to refer, and those this far below zero are "
        "dropped; null keeps all.",
        Between(0),
    )
    window: int = decoding(
        30,
        "How many of the mentions before a pronoun are [candidates](coreference.md#how-it-works).",
        Between(1, 10_000),
    )
    n_matches: int = decoding(
        4, "How many candidates are found by a shared head, string or gender.", Between(1, 1000)
    )
    n_antecedents: int = decoding(
        4, "The search chooses among this many of the best candidates.", Between(1, 10_000)
    )
    rules: bool = decoding(
        True,
        "With false, the model is trained and run [without any rules]"
        "(coreference.md#the-model-without-rules), and the next five settings do not apply.",
    )
    constraints: bool = decoding(
        True, "Refuses [impossible links](coreference.md#impossible-links), in training too."
    )
    group_names: bool = decoding(
        True, "[Groups the names](coreference.md#names) of each person before the search."
    )
    gender_table: str | None = decoding(
        None, "A [file of words](coreference.md#your-own-table) with their gender and number."
    )
    cast: str | None = decoding(
        None,
        "A [table of characters](guides/characters.md#correct-the-table) whose names and genders "
        "hold.",
    )
    replacement_margin: float | None = decoding(
        1.1,
        "[How sure](reading-coreference.md#how-sure-a-replacement-is) a pronoun's links must be "
        "for resolved text to replace it.",
        Between(0),
    )

    false_link_cost: float = training(1.0, "The cost of linking a cluster's first mention.", _COST)
    missed_link_cost: float = training(2.0, "The cost of not linking a later mention.", _COST)
    wrong_link_cost: float = training(1.0, "The cost of linking to the wrong cluster.", _COST)
    piece_mentions: int = training(
        30, "Mentions in an instance; 0 is the whole document.", Between(0)
    )
    partial_share: float = training(
        0.5,
        "In an epoch, each scheme of [partial annotation](coreference.md#partial-annotation) gives "
        "at most this many words for each word of the complete annotation.",
        Between(0.001),
    )

    non_local: bool = architecture(
        True, "Scores a link by the antecedent's whole cluster, and not only by the two mentions."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.span_prefix:
            raise ValueError("span_prefix must not be empty.")
        if self.gender_table and not self.rules:
            raise ValueError("gender_table is read by the rules, so it needs rules = true.")
        if self.cast and not (self.rules and self.constraints and self.group_names):
            raise ValueError("cast needs rules, constraints and group_names to be true.")

    @property
    def templates(self) -> list[str]:
        from spacy_structpred.tasks.coref.links.templates import FEATURES, local_templates

        lines = self.in_place_of(FEATURES)
        return lines if self.non_local else local_templates(lines)
