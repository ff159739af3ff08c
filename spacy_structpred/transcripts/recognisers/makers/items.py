"""Words and marks that come one by one, as Amazon and Speechmatics give them."""

from collections.abc import Iterable
from typing import NamedTuple

from spacy_structpred.text.spacing import needs_blank
from spacy_structpred.transcripts.pieces.blanks import SEAM, whole_words
from spacy_structpred.transcripts.pieces.piece import Piece

_OPENING_MARKS = tuple("¿¡「『（")


class Item(NamedTuple):
    piece: Piece
    attaches_to: str = "none"  # Or "previous", "next" or "both"


def mark(text: str, attaches_to: str = "") -> Item:
    """A mark that leans on a word has that word's times and speaker."""
    usual = "next" if text in _OPENING_MARKS else "previous"
    return Item(Piece(text, starts_line=False), attaches_to or usual)


def joined(items: Iterable[Item]) -> list[Piece]:
    words: list[Piece] = []
    opening, is_open = "", False
    for piece, attaches_to in items:
        if attaches_to in ("previous", "both") and words and not opening:
            words[-1] = words[-1]._replace(text=words[-1].text + piece.text)
            is_open = attaches_to == "both"
        elif attaches_to != "none":
            opening += piece.text
        elif piece.text:
            if words and not is_open and needs_blank(words[-1].text, opening + piece.text):
                words[-1] = words[-1]._replace(text=words[-1].text + SEAM)
            words.append(piece._replace(text=opening + piece.text))
            opening, is_open = "", False
    if words:
        words[-1] = words[-1]._replace(text=words[-1].text + opening + SEAM)
    return whole_words(words)
