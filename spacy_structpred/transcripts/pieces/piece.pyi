import re
from collections.abc import Iterable

from spacy_structpred.transcripts.pieces.italics import Italics

Seconds = tuple[float, float]
LETTER: re.Pattern[str]

class Piece:
    text: str
    seconds: Seconds | None
    speaker: str
    starts_line: bool
    starts_turn: bool
    is_heading: bool
    italics: Italics | None
    def __init__(
        self,
        text: str,
        seconds: Seconds | None = None,
        speaker: str = "",
        starts_line: bool = True,
        starts_turn: bool = False,
        is_heading: bool = False,
        italics: Italics | None = None,
    ) -> None: ...
    def replace(
        self,
        *,
        text: str = ...,
        seconds: Seconds | None = ...,
        speaker: str = ...,
        starts_line: bool = ...,
        starts_turn: bool = ...,
        italics: Italics | None = ...,
    ) -> Piece: ...

def lines_of(pieces: Iterable[Piece]) -> list[list[Piece]]: ...
def text_of(line: Iterable[Piece]) -> str: ...
def extent_of(pieces: Iterable[Piece]) -> Seconds | None: ...
def start_in_order(pieces: Iterable[Piece]) -> bool: ...
def gap_between(before: Piece, after: Piece) -> float: ...
def is_in_brackets(line: str) -> bool: ...
