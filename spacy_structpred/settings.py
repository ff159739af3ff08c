"""The settings that every task shares, and how settings are checked."""

from collections.abc import Collection
from dataclasses import dataclass

from spacy_structpred.weights import MAX_BITS, MIN_BITS

UPDATE_METHODS = ("standard", "early", "max_violation", "latest", "laso", "dlaso", "greedy")
LEARNERS = ("passive_aggressive", "perceptron")
MAX_BEAM_WIDTH = 4096


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How to search and learn. docs/settings.md explains each field."""

    beam_width: int = 8
    beam_threshold: float | None = None
    merge_states: bool = True
    n_threads: int = 1

    train_beam_width: int = 8
    train_threshold: float | None = None
    update_method: str = "dlaso"
    learner: str = "passive_aggressive"
    train_margin: float = 0.0
    feature_dropout: float = 0.0
    step_damping: float = 0.0
    table_bits: int = 20

    def __post_init__(self) -> None:
        self.require_range("beam_width", 1, MAX_BEAM_WIDTH)
        self.require_range("train_beam_width", 1, MAX_BEAM_WIDTH)
        self.require_range("beam_threshold", 0, 1e9)
        self.require_range("train_threshold", 0, 1e9)
        self.require_range("n_threads", 1, 256)
        self.require_range("train_margin", 0, 1e9)
        self.require_range("feature_dropout", 0, 0.9)
        self.require_range("step_damping", 0, 1e9)
        self.require_range("table_bits", MIN_BITS, MAX_BITS)
        self.require_choice("update_method", UPDATE_METHODS)
        self.require_choice("learner", LEARNERS)

    def require_range(self, name: str, lowest: float, highest: float) -> None:
        value = getattr(self, name)
        if value is not None and not lowest <= value <= highest:
            raise ValueError(f"{name} must be from {lowest:g} to {highest:g}, not {value!r}.")

    def require_choice(self, name: str, choices: Collection[str]) -> None:
        value = getattr(self, name)
        if value not in choices:
            raise ValueError(f"Unknown {name} {value!r}. Choose from: {', '.join(choices)}.")


@dataclass(frozen=True, kw_only=True)
class ComponentSettings(Settings):
    """Of a task whose features are templates."""

    features: list[str] | None = None
    extra_features: list[str] | None = None

    def in_place_of(self, defaults: list[str]) -> list[str]:
        return [
            *(defaults if self.features is None else self.features),
            *(self.extra_features or []),
        ]


@dataclass(frozen=True, kw_only=True)
class DownstreamSettings(ComponentSettings):
    """Of a component that reads what others wrote."""

    upstream: str = "auto"

    def __post_init__(self) -> None:
        super().__post_init__()
        self.require_choice("upstream", ("auto", "doc", "own"))
