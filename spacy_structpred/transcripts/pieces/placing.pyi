from collections.abc import Iterable
from typing import Any

from spacy_structpred.transcripts.pieces.piece import Piece

class Placed:
    start: int
    end: int
    piece: Piece

def composed(pieces: Iterable[Piece]) -> list[Piece]: ...
def placed_lines(lines: list[list[Piece]]) -> list[list[Placed]]: ...
def turns_of(placed: list[Placed]) -> list[tuple[int, int, str]]: ...
def time_rows(placed: list[Placed], edges_of_sounds: set[int]) -> list[list[Any]]: ...
