"""What a live stream gives for the words that it has been fed."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol


class ShownWord(NamedTuple):
    """A word of the readable text with its mark. A number or a term may have blanks in it."""

    text: str
    start: float | None = None  # In seconds
    end: float | None = None
    speaker: str = ""
    starts_turn: bool = False
    ends_sentence: bool = False
    follows_space: bool = True


class Update(NamedTuple):
    final: str  # The words that have become final in this call. They never change.
    tentative: str  # The rest, as it looks now
    words: tuple[ShownWord, ...] = ()  # Those of `final`
    next_start: float | None = None  # Of the first word that is not final, in seconds


class _Shown(Protocol):
    @property
    def text(self) -> str: ...

    @property
    def follows_space(self) -> bool: ...


def text_of(words: Iterable[_Shown]) -> str:
    return "".join([" " * word.follows_space + word.text for word in words if word.text]).lstrip()
