"""A value in a JSON file, which says where it is if it is not what a reader expects."""

import math
from dataclasses import dataclass
from typing import Any

from spacy_structpred.formats.transcript import Seconds


@dataclass(frozen=True, slots=True)
class Node:
    value: Any
    place: str = "the file"

    def has(self, *keys: str) -> bool:
        """Whether this is an object with any of these fields."""
        return isinstance(self.value, dict) and not self.value.keys().isdisjoint(keys)

    def get(self, *keys: str) -> Any:
        """The first of these fields that is not null, or None."""
        for key in keys if isinstance(self.value, dict) else ():
            if (value := self.value.get(key)) is not None:
                return value
        return None

    def field(self, key: str) -> "Node":
        return Node(self.get(key), f'"{key}"')

    def first(self, key: str | None = None) -> "Node":
        """The first item of this list or of its field, if there is one."""
        node = self.field(key) if key else self
        item = node.value[0] if isinstance(node.value, list) and node.value else None
        return Node(item, f"item 1 of {node.place}")

    def items(self, key: str | None = None) -> list["Node"]:
        """The items of this list or of its field. A missing list has none."""
        node = self.field(key) if key else self
        if not isinstance(node.value, list | None):
            raise ValueError(f"{node.place} is not a list")
        numbered = enumerate(node.value or (), start=1)
        return [Node(item, f"item {number} of {node.place}") for number, item in numbered]

    def text(self, *keys: str) -> str:
        """One of these fields must be there."""
        if not isinstance(text := self.get(*keys), str):
            raise ValueError(f'{self.place} has no text as its "{keys[0]}"')
        return text

    def optional_text(self, *keys: str) -> str:
        return "" if self.get(*keys) is None else self.text(*keys)

    def name(self, *keys: str) -> str:
        """A speaker or a channel may also be a number."""
        name = self.get(*keys)
        if isinstance(name, int | float):
            return str(name).removesuffix(".0")
        return " ".join(name.split()) if isinstance(name, str) else ""

    def seconds(self, start: Any, end: Any, per_second: int = 1) -> Seconds | None:
        """None if a time is missing, as it is for the words that WhisperX cannot align."""
        if start is None or end is None:
            return None
        first, last = self.number(start) / per_second, self.number(end) / per_second
        return (first, max(first, last)) if math.isfinite(first + last) else None

    def number(self, time: Any) -> float:
        if type(time) not in (int, float):
            raise ValueError(f"the times of {self.place} are not numbers")
        return float(time)

    def decimal(self, time: Any) -> Any:
        """Some makers write numbers as strings. Any other value stays as it is."""
        try:
            return float(time) if isinstance(time, str) else time
        except ValueError:
            return time
