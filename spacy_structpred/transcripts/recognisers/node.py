"""A value in a JSON file, which says where it is if it is not what a reader expects."""

import math
import re
from dataclasses import dataclass
from typing import Any

from spacy_structpred.transcripts.clocks import seconds
from spacy_structpred.transcripts.pieces.piece import Seconds

# A number in quotes, perhaps with its unit, or a clock like 1:02:03 or 02:03,500.
_QUOTED_NUMBER = re.compile(r"(-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?) ?s?")
_CLOCK = re.compile(r"(?:\d+:\d\d:\d\d|\d+:\d\d(?=[.,]))(?:[.,]\d+)?")
_MOST_BITS = 1000  # Of an integer that fits a float


@dataclass(slots=True)
class Node:
    value: Any
    key: str | int | None = None  # Its field, or its number in the list `parent`
    parent: "Node | None" = None

    @property
    def place(self) -> str:
        if self.parent is not None:
            return f"item {self.key} of {self.parent.place}"
        return f'"{self.key}"' if self.key else "the file"

    def has(self, *keys: str) -> bool:
        """Whether this is an object with any of these fields."""
        return isinstance(self.value, dict) and not self.value.keys().isdisjoint(keys)

    def get(self, *keys: str) -> Any:
        """The first of these fields that is not null, or None."""
        for key in keys if isinstance(self.value, dict) else ():
            if (value := self.value.get(key)) is not None:
                return value
        return None

    def field(self, *keys: str) -> "Node":
        return Node(self.get(*keys), keys[0])

    def first(self, *keys: str) -> "Node":
        """The first item of this list or of its field, if there is one."""
        node = self.field(*keys) if keys else self
        item = node.value[0] if isinstance(node.value, list) and node.value else None
        return Node(item, 1, node)

    def items(self, *keys: str) -> list["Node"]:
        """The items of this list or of its field. A missing list has none."""
        node = self.field(*keys) if keys else self
        if not isinstance(node.value, list | None):
            raise ValueError(f"{node.place} is not a list")
        numbered = enumerate(node.value or (), start=1)
        return [Node(item, number, node) for number, item in numbered]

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

    def times(self, *keys: str, per_second: int = 1) -> Seconds | None:
        """`keys` are the fields of its start and its end, and then any other such pairs."""
        return self.seconds(self.get(*keys[0::2]), self.get(*keys[1::2]), per_second)

    def seconds(self, start: Any, end: Any, per_second: int = 1) -> Seconds | None:
        """None if a time is missing, as it is for the words that WhisperX cannot align."""
        if start in (None, "") or end in (None, ""):
            return None
        first, last = self.number(start) / per_second, self.number(end) / per_second
        return (first, max(first, last)) if math.isfinite(first + last) else None

    def number(self, time: Any) -> float:
        if (number := as_time(time)) is None:
            raise ValueError(f"the times of {self.place} are not numbers")
        return number


def as_time(value: Any) -> float | None:
    if type(value) in (int, float):
        return None if type(value) is int and value.bit_length() > _MOST_BITS else float(value)
    text = value.strip() if isinstance(value, str) else ""
    if number := _QUOTED_NUMBER.fullmatch(text):
        return float(number[1])
    return seconds(text) if _CLOCK.fullmatch(text) else None
