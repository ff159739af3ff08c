"""Join words and marks that come one by one, and segments that may be cut inside a word."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spacy_structpred.text.spacing import needs_blank
from spacy_structpred.transcripts.pieces.blanks import SEAM, continues_word, whole_words
from spacy_structpred.transcripts.pieces.piece import Piece, gap_between

# In Thai, Lao, Burmese and Khmer a blank ends a phrase, as a mark does elsewhere.
_BLANK_AS_MARK = re.compile("\\s+[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]")
_SOUND_STARTS = "[(*♪"
_LONGEST_GAP = 0.5  # In seconds, between the parts of one word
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
            words[-1] = words[-1].replace(text=words[-1].text + piece.text)
            is_open = attaches_to == "both"
        elif attaches_to != "none":
            opening += piece.text
        elif piece.text:
            if words and not is_open and needs_blank(words[-1].text, opening + piece.text):
                words[-1] = words[-1].replace(text=words[-1].text + SEAM)
            words.append(piece.replace(text=opening + piece.text))
            opening, is_open = "", False
    if words:
        words[-1] = words[-1].replace(text=words[-1].text + opening + SEAM)
    return whole_words(words)


def end_to_end(
    texts: Sequence[str], segments: Sequence[list[Piece]], has_cut_words: bool
) -> list[Piece]:
    """`texts` are the segments' own, in which a first blank says that a new word starts."""
    has_cut_words &= any(text.startswith(" ") for text in texts)
    pieces: list[Piece] = []
    before = ""
    for text, own in zip(texts, segments):
        if pieces and own and _BLANK_AS_MARK.match(text):
            pieces[-1] = pieces[-1].replace(text=pieces[-1].text.replace(SEAM, " "))
        if has_cut_words and pieces and own and _is_cut(before, text, pieces[-1], own[0]):
            pieces[-1:] = [*_mended(pieces[-1], own[0]), *own[1:]]
        else:
            pieces += own
        before = text or before
    return pieces


def _is_cut(before: str, text: str, last: Piece, first: Piece) -> bool:
    if not (before and text) or text[0] in _SOUND_STARTS or gap_between(last, first) > _LONGEST_GAP:
        return False
    return continues_word(before, first.replace(text=text))


def _mended(last: Piece, first: Piece) -> list[Piece]:
    """Timed parts become one word. Lines keep their own times."""
    parts = [last.replace(text=last.text.rstrip()), first.replace(starts_line=False)]
    return parts if any(len(part.text.split()) > 1 for part in parts) else whole_words(parts)
