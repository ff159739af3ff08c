from dataclasses import dataclass

from spacy_structpred.settings import DownstreamSettings
from spacy_structpred.tasks.coref.task import ATOMS
from spacy_structpred.tasks.coref.templates import FEATURES
from spacy_structpred.templates import parse_templates


@dataclass(frozen=True, kw_only=True)
class CorefSettings(DownstreamSettings):
    beam_width: int = 4
    beam_threshold: float | None = 1.0
    train_beam_width: int = 4
    train_margin: float = 1.0
    feature_dropout: float = 0.1
    table_bits: int = 22

    non_local: bool = True
    span_prefix: str = "coref_clusters"
    mentions_key: str | None = None
    keep_singletons: bool = False
    link_threshold: float = 0.0
    filter_threshold: float | None = 3.0
    window: int = 30
    n_matches: int = 4
    n_antecedents: int = 4

    false_link_cost: float = 1.0
    missed_link_cost: float = 1.5
    wrong_link_cost: float = 1.0
    piece_mentions: int = 100

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.span_prefix:
            raise ValueError("span_prefix must not be empty.")
        self.require_range("link_threshold", -1e9, 1e9)
        self.require_range("filter_threshold", 0, 1e9)
        self.require_range("window", 1, 10_000)
        self.require_range("n_matches", 1, 1000)
        self.require_range("n_antecedents", 1, 10_000)
        self.require_range("piece_mentions", 0, 1e9)
        for error in ("false", "missed", "wrong"):
            self.require_range(f"{error}_link_cost", 0.001, 1e9)
        if self.features is not None or self.extra_features:
            parse_templates(self.templates, ATOMS)

    @property
    def templates(self) -> list[str]:
        names = map(str, parse_templates(self.in_place_of(FEATURES), ATOMS))
        return [name for name in names if self.non_local or "cluster." not in name]
