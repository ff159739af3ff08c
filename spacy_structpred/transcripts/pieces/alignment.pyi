import re
from collections.abc import Sequence

from spacy_structpred.transcripts.pieces.piece import Piece

WORD_OR_BLANKS: re.Pattern[str]

def places_of(words: Sequence[Piece], text: str) -> list[tuple[int, int, Piece]]: ...
def cut_at(places: list[tuple[int, int, Piece]], text: str, offset: int) -> list[Piece]: ...
