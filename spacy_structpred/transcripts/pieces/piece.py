"""A stretch of a transcript with its times and its speaker."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from spacy_structpred.transcripts.pieces.italics import Italics
from spacy_structpred.transcripts.runs import runs_of

Seconds = tuple[float, float]
LETTER = re.compile(r"[^\W_]")  # Or a digit

_BRACKETS = re.compile(r"\[[^][]*\]|\([^()]*\)|（[^（）]*）|【[^【】]*】")


class Piece(NamedTuple):
    """A word, a cue or a line, with the whitespace that follows it."""

    text: str
    seconds: Seconds | None = None
    speaker: str = ""
    starts_line: bool = True  # The later words of a line or a segment do not.
    starts_turn: bool = False  # Somebody else speaks from here on, who may have no name.
    is_heading: bool = False  # A title or a remark between the cues, which nobody says.
    italics: Italics | None = None


def lines_of(pieces: Iterable[Piece]) -> list[list[Piece]]:
    return runs_of(pieces, lambda _, piece: piece.starts_line)


def text_of(line: Iterable[Piece]) -> str:
    return "".join(piece.text for piece in line)


def extent_of(pieces: Iterable[Piece]) -> Seconds | None:
    times = [time for piece in pieces for time in piece.seconds or ()]
    return (min(times), max(times)) if times else None


def gap_between(before: Piece, after: Piece) -> float:
    """In seconds, and 0 if a time is missing."""
    return after.seconds[0] - before.seconds[1] if before.seconds and after.seconds else 0.0


def is_in_brackets(line: str) -> bool:
    """Marks do not count, as in `- [sighs]`. YouTube's `[ __ ]` is a word that it will not show."""
    return not LETTER.search(_BRACKETS.sub("", line)) and bool(LETTER.search(line))
