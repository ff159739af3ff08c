"""How large a document may be."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from spacy_structpred.files.source import FormatError, Line

T = TypeVar("T")

# In characters of text. War and Peace has a third as many.
MAX_LENGTH = 10_000_000

# What one record may take of a file, in characters.
_OTHER_FIELDS = 10_000_000
_COST_OF_A_PART = 16
# For each character of a text: it may be escaped or doubled, or it comes with our words.
_PLAIN, _ANNOTATED = 2, 60


def too_long(max_length: int) -> str:
    return (
        f"the document is longer than the limit of {max_length:,} characters. "
        "Split it, or raise the limit with --max-length"
    )


def bounded(lines: Iterable[Line], path: Path, max_length: int) -> Iterator[Line]:
    """The lines of one document, as long as they are within the limit."""
    room = max_length + 1  # The last line needs no line end.
    for number, line in lines:
        room -= len(line) + 1
        if room < 0:
            raise FormatError(path, None, too_long(max_length))
        yield number, line


def sample(items: Iterable[T], size_of: Callable[[T], int], room: int) -> Iterator[T]:
    """The first ones, up to that which exceeds `room`."""
    for item in items:
        yield item
        if (room := room - size_of(item)) < 0:
            return


def room_for(max_length: int, is_annotated: bool = False) -> int:
    """How much of a file one record may take, so that a huge one is refused before it is held."""
    return max_length * (_ANNOTATED if is_annotated else _PLAIN) + _OTHER_FIELDS


def cost_of(part: str) -> int:
    """An escape such as \\u00e9 is one character. Many short lines take more than their text."""
    return max(len(part) - 5 * part.count("\\u"), len(part) // 6) + _COST_OF_A_PART
