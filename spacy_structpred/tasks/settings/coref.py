from dataclasses import dataclass
from typing import Annotated

from spacy_structpred.settings import (
    HUGE,
    Amount,
    BeamWidth,
    Between,
    Dropout,
    Settings,
    TableBits,
    Threshold,
    Training,
)
from spacy_structpred.tasks.settings import ContextArchitecture, DownstreamDecoding, PieceSize

# A mistake that cost nothing would never be learned from.
Cost = Annotated[float, Between(0.001)]


@dataclass(frozen=True, kw_only=True)
class CorefArchitecture(ContextArchitecture):
    table_bits: TableBits = 21
    non_local: bool = True

    @property
    def templates(self) -> list[str]:
        from spacy_structpred.tasks.coref.links.templates import FEATURES, local_templates

        lines = self.in_place_of(FEATURES)
        return lines if self.non_local else local_templates(lines)


@dataclass(frozen=True, kw_only=True)
class CorefTraining(Training):
    train_beam_width: BeamWidth = 4
    train_margin: Amount = 1.0
    feature_dropout: Dropout = 0.35
    false_link_cost: Cost = 1.0
    missed_link_cost: Cost = 2.0
    wrong_link_cost: Cost = 1.0
    piece_mentions: PieceSize = 30
    partial_share: Annotated[float, Between(0.001)] = 0.5


@dataclass(frozen=True, kw_only=True)
class CorefDecoding(DownstreamDecoding):
    beam_width: BeamWidth = 4
    beam_threshold: Threshold = 0.5
    span_prefix: str = "coref_clusters"
    mentions_key: str | None = None
    keep_singletons: bool = False
    link_threshold: Annotated[float, Between(-HUGE)] = 0.0
    filter_threshold: Threshold = 3.0
    window: Annotated[int, Between(1, 10_000)] = 30
    n_matches: Annotated[int, Between(1, 1000)] = 4
    n_antecedents: Annotated[int, Between(1, 10_000)] = 4
    constraints: bool = True
    group_names: bool = True
    gender_table: str | None = None
    replacement_margin: Threshold = 0.5

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.span_prefix:
            raise ValueError("span_prefix must not be empty.")


@dataclass(frozen=True, kw_only=True)
class CorefSettings(CorefArchitecture, CorefTraining, CorefDecoding, Settings):
    """Those of `latent_coref`."""
