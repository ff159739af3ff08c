"""The recipe for a new task (Björkelund 2019, section 2.6)."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

Feature = str | tuple[Any, ...]


class Task(ABC):
    """A structure that is built one move at a time.

    A state is any object, and must not change once it is made. A move is any hashable value.
    """

    @abstractmethod
    def start(self, x: Any) -> Any:
        """The first state for the input `x`."""

    @abstractmethod
    def is_final(self, state: Any) -> bool: ...

    @abstractmethod
    def permissible(self, state: Any) -> Iterable[Hashable]:
        """The moves that are allowed in a state that is not final."""

    @abstractmethod
    def apply(self, state: Any, move: Any) -> Any:
        """The new state that `move` leads to."""

    @abstractmethod
    def oracle(self, state: Any, gold: Any) -> Iterable[Hashable]:
        """The moves that keep `gold` within reach. With several, the path is latent."""

    @abstractmethod
    def features(self, state: Any, move: Any) -> Iterable[Feature]:
        """Strings, or tuples of strings and numbers. Put the move into those that depend on it."""

    def atoms(self, state: Any) -> Mapping[str, Any]:
        """Named values of a state, for the templates of `features` and `extra_features`."""
        return {}

    def loss(self, gold_state: Any, predicted_state: Any) -> float | None:
        """How wrong a prediction is, finished or not. With None, the moves that differ count."""
        return None

    def signature(self, state: Any) -> Hashable:
        """Of states with equal signatures, the beam keeps only the best. None never merges."""
        return None

    def output(self, state: Any) -> Any:
        """What a final state stands for."""
        return state
