"""The settings that every task has, and how settings are checked. docs/settings.md explains each.

A setting belongs to the model's Architecture, to Training or to Decoding. A task has a subclass
of each, and one class that joins the three. Code asks for the narrowest type that it needs.

Every spaCy process imports the settings, so they import nothing compiled.
"""

from dataclasses import dataclass, fields
from typing import Annotated, Any, get_args, get_origin

from spacy_structpred.storage.pickles import by_name

UPDATE_METHODS = ("standard", "early", "max_violation", "latest", "laso", "dlaso", "greedy")
LEARNERS = ("passive_aggressive", "perceptron")
MAX_BEAM_WIDTH = 4096
MIN_BITS, MAX_BITS = 8, 28
# The limit of a setting that needs none. It still fits a C int, and keeps out infinity.
HUGE = 1e9


@dataclass(frozen=True)
class Between:
    lowest: float
    highest: float = HUGE

    def check(self, name: str, value: Any) -> None:
        if value is not None and not self.lowest <= value <= self.highest:
            limits = f"from {self.lowest:g} to {self.highest:g}"
            raise ValueError(f"{name} must be {limits}, not {value!r}.")


@dataclass(frozen=True)
class OneOf:
    choices: tuple[str, ...]

    def check(self, name: str, value: Any) -> None:
        if value not in self.choices:
            raise ValueError(f"Unknown {name} {value!r}. Choose from: {', '.join(self.choices)}.")


BeamWidth = Annotated[int, Between(1, MAX_BEAM_WIDTH)]
Threshold = Annotated[float | None, Between(0)]
Amount = Annotated[float, Between(0)]
Dropout = Annotated[float, Between(0, 0.9)]
TableBits = Annotated[int, Between(MIN_BITS, MAX_BITS)]


@dataclass(frozen=True, kw_only=True)
class _Checked:
    def __post_init__(self) -> None:
        for field in fields(self):
            if get_origin(field.type) is Annotated:
                _, limits = get_args(field.type)
                limits.check(field.name, getattr(self, field.name))


@dataclass(frozen=True, kw_only=True)
class Architecture(_Checked):
    """How a new model is built. A trained model keeps what it was built with."""

    table_bits: TableBits = 20
    features: list[str] | None = None
    extra_features: list[str] | None = None

    def in_place_of(self, defaults: list[str]) -> list[str]:
        chosen = defaults if self.features is None else self.features
        return [*chosen, *(self.extra_features or [])]


@dataclass(frozen=True, kw_only=True)
class _Search(_Checked):
    """Training and decoding both search."""

    merge_states: bool = True


@dataclass(frozen=True, kw_only=True)
class Training(_Search):
    """How the weights are learned. These change nothing in a model that only predicts."""

    train_beam_width: BeamWidth = 8
    train_threshold: Threshold = None
    update_method: Annotated[str, OneOf(UPDATE_METHODS)] = "dlaso"
    learner: Annotated[str, OneOf(LEARNERS)] = "passive_aggressive"
    train_margin: Amount = 0.0
    feature_dropout: Dropout = 0.0
    step_damping: Amount = 0.0


@dataclass(frozen=True, kw_only=True)
class Decoding(_Search):
    """How a model is run. Any weights work with any values."""

    beam_width: BeamWidth = 8
    beam_threshold: Threshold = None
    n_threads: Annotated[int, Between(1, 256)] = 1


@dataclass(frozen=True, kw_only=True)
class Settings(Architecture, Training, Decoding):
    """All the settings of a task."""

    def __reduce__(self) -> tuple[Any, ...]:
        return by_name(type(self)), (), vars(self)
