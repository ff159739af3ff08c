"""Carry the italics of captions into a Doc, through all that is taken off their lines."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from unicodedata import normalize


@dataclass(frozen=True, eq=False)
class Italics:
    """Of a whole cue. Each of its pieces refers to this, and is found in it again by its text."""

    characters: str  # Without blanks
    are_italic: Sequence[bool]

    @classmethod
    def of(cls, parts: Iterable[tuple[str, bool]]) -> "Italics":
        own = [("".join(normalize("NFC", text).split()), is_italic) for text, is_italic in parts]
        flags = [is_italic for text, is_italic in own for _ in text]
        return cls("".join(text for text, _ in own), flags)


def italic_rows(text: str, pieces: Iterable[tuple[int, int, Italics]]) -> list[list[int]]:
    """Those of ITALIC. Each piece is given by its offsets in `text`."""
    rows: list[list[int]] = []
    for offset in _italic_offsets(text, pieces):
        if rows and not text[rows[-1][1] : offset].strip():
            rows[-1][1] = offset + 1
        else:
            rows.append([offset, offset + 1])
    return rows


def _italic_offsets(text: str, pieces: Iterable[tuple[int, int, Italics]]) -> Iterator[int]:
    cue, done = None, 0
    for start, end, italics in pieces:
        offsets = [offset for offset in range(start, end) if not text[offset].isspace()]
        own = "".join(text[offset] for offset in offsets)
        found = italics.characters.find(own, done if italics is cue else 0)
        if found >= 0:
            cue, done = italics, found + len(own)
            yield from (at for at, is_in in zip(offsets, cue.are_italic[found:done]) if is_in)
