"""How a setting is declared, and the settings that every task has.

A setting is a field that `decoding`, `training` or `architecture` makes. The factories' arguments
and the tables of docs/settings.md follow from these fields. A task's subclass adds its own, and
changes the default of one that it inherits as any dataclass does: `beam_width: int = 4`.

Every spaCy process imports the settings, so they import nothing compiled.
"""

from dataclasses import dataclass, field, fields
from functools import partial
from typing import Any, NamedTuple

from spacy_structpred.storage.pickles import by_name

UPDATE_METHODS = ("standard", "early", "max_violation", "latest", "laso", "dlaso", "greedy")
LEARNERS = ("passive_aggressive", "perceptron")
MAX_BEAM_WIDTH = 4096
MIN_BITS, MAX_BITS = 8, 28
# The limit of a setting that needs none. It still fits a C int, and keeps out infinity.
HUGE = 1e9


class Between(NamedTuple):
    lowest: float
    highest: float = HUGE

    def check(self, name: str, value: Any) -> None:
        if value is not None and not self.lowest <= value <= self.highest:
            limits = f"from {self.lowest:g} to {self.highest:g}"
            raise ValueError(f"{name} must be {limits}, not {value!r}.")


class OneOf(NamedTuple):
    choices: tuple[str, ...]

    def check(self, name: str, value: Any) -> None:
        if value not in self.choices:
            raise ValueError(f"Unknown {name} {value!r}. Choose from: {', '.join(self.choices)}.")


def _setting(kind: str, default: Any, help: str, allowed: Between | OneOf | None = None) -> Any:
    return field(default=default, metadata={"kind": kind, "help": help, "allowed": allowed})


# How a model is run. Any weights work with any values.
decoding = partial(_setting, "decoding")
# How the weights are learned. These change nothing in a model that only predicts.
training = partial(_setting, "training")
# How a new model is built. A trained model keeps what it was built with.
architecture = partial(_setting, "architecture")


@dataclass(frozen=True, kw_only=True)
class Settings:
    merge_states: bool = decoding(
        True, "Keeps only the best of equivalent states, in training too."
    )
    beam_width: int = decoding(
        8,
        "How many states are kept at each step. A wider beam is slower, and 1 is a greedy search.",
        Between(1, MAX_BEAM_WIDTH),
    )
    beam_threshold: float | None = decoding(
        None, "States that score this far below the best are dropped; null drops none.", Between(0)
    )
    n_threads: int = decoding(1, "`nlp.pipe` spreads Docs over this many threads.", Between(1, 256))

    train_beam_width: int = training(8, "The `beam_width` of training.", Between(1, MAX_BEAM_WIDTH))
    train_threshold: float | None = training(None, "The `beam_threshold` of training.", Between(0))
    update_method: str = training(
        "dlaso", "[Which mistakes](#update-methods) are learned from.", OneOf(UPDATE_METHODS)
    )
    learner: str = training(
        "passive_aggressive",
        "Whether the size of each update is fitted to the mistake, or is fixed.",
        OneOf(LEARNERS),
    )
    train_margin: float = training(
        0.0,
        "A move that leaves the gold path gets a bonus of this times its cost, so the right move "
        "must learn to win by that much.",
        Between(0),
    )
    feature_dropout: float = training(
        0.0, "The share of features hidden in each instance, against overfitting.", Between(0, 0.9)
    )
    step_damping: float = training(
        0.0, "How much passive-aggressive updates shrink for much-changed weights.", Between(0)
    )

    table_bits: int = architecture(
        20,
        "The model has 2 to this power weights. Each takes one byte in use, and 12 in training.",
        Between(MIN_BITS, MAX_BITS),
    )
    features: list[str] | None = architecture(None, "[Templates](features.md) to use instead.")
    extra_features: list[str] | None = architecture(None, "Templates to add.")

    def __init_subclass__(cls) -> None:
        """Give a new default the rest of the declaration that it inherits."""
        inherited = {setting.name: setting for base in cls.__bases__ for setting in fields(base)}
        for name, setting in inherited.items():
            if name in vars(cls):
                setattr(cls, name, field(default=vars(cls)[name], metadata=setting.metadata))

    def __post_init__(self) -> None:
        for setting in fields(self):
            if allowed := setting.metadata["allowed"]:
                allowed.check(setting.name, getattr(self, setting.name))

    def __reduce__(self) -> tuple[Any, ...]:
        return by_name(type(self)), (), vars(self)

    def of_decoding(self) -> dict[str, Any]:
        names = (each.name for each in fields(self) if each.metadata["kind"] == "decoding")
        return {name: getattr(self, name) for name in names}

    @property
    def templates(self) -> list[str]:
        """Those of a new model. A task's subclass gives its defaults."""
        return self.in_place_of([])

    def in_place_of(self, defaults: list[str]) -> list[str]:
        chosen = defaults if self.features is None else self.features
        return [*chosen, *(self.extra_features or [])]
