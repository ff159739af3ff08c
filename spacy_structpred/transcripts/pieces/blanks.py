"""Where blanks belong between pieces, and which pieces are parts of one word."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from unicodedata import normalize

from spacy_structpred.text.spacing import UNSPACED, needs_blank
from spacy_structpred.transcripts.pieces.piece import Piece, Seconds, extent_of, text_of
from spacy_structpred.transcripts.runs import runs_of

# Whitespace that ends a line, until `with_seams_closed` knows whether a blank belongs there.
SEAM = "\x1f"


def as_line(text: str, seconds: Seconds | None = None, speaker: str = "") -> list[Piece]:
    """One piece with single blanks, or none if there is no text."""
    words = normalize("NFC", text).split()
    return [Piece(" ".join(words) + SEAM, seconds, speaker)] if words else []


def spaced(words: Iterable[Piece]) -> list[Piece]:
    """Put blanks between words that come without a text. Whisper's show where those belong."""
    words = [word for word in words if word.text.strip()]
    has_blanks = any(word.text[0] == " " for word in words)
    pieces = []
    for word, after in pairwise([*words, Piece(" ")]):
        text = " ".join(word.text.split())
        if has_blanks and word.seconds and after.seconds:
            blank = "" if continues_word(word.text.rstrip(), after) else " "
        else:
            blank = SEAM if needs_blank(text, after.text) or after.text == " " else ""
        pieces.append(word._replace(text=text + blank))
    return whole_words(pieces)


def continues_word(before: str, piece: Piece) -> bool:
    """For a maker that puts a blank before every word, but may forget it before a sentence."""
    last, first = before[-1], piece.text[0]
    is_new = piece.starts_turn or (last in ".?!" and first.isupper())
    return not (is_new or last.isspace() or first.isspace())


def respaced(text: str) -> str:
    """For a maker that puts a blank after every word, in any language."""
    pairs = pairwise([*text.split(), ""])
    return "".join(word + " " * needs_blank(word, after) for word, after in pairs)


def with_seams_closed(pieces: Sequence[Piece]) -> list[Piece]:
    """Make each seam a blank, or nothing in a script without blanks."""
    stretches = text_of(pieces).split(SEAM)
    blanks = (" " if needs_blank(a, b) or not b.strip() else "" for a, b in pairwise(stretches))
    return [
        piece._replace(text=re.sub(SEAM, lambda _: next(blanks), piece.text))
        if SEAM in piece.text
        else piece
        for piece in pieces
    ]


def whole_words(pieces: Iterable[Piece]) -> list[Piece]:
    """Join the parts of a word, such as `follow` and `-up`, and the blanks after it."""
    words = runs_of((piece for piece in pieces if piece.text), _starts_word)
    return [parts[0] if len(parts) == 1 else _joined(parts) for parts in words]


def with_single_blanks(line: Iterable[Piece]) -> Iterator[Piece]:
    """Whole words from the parts of a line. Each blank goes to the end of the word before it."""
    parts: list[Piece] = []
    for piece in line:
        if parts and piece.text[:1].isspace():
            parts.append(Piece(" "))
        if piece.text.strip():
            parts.append(piece._replace(text=piece.text.lstrip(), starts_line=not parts))
    for word in whole_words([*parts, Piece(" ")] if parts else []):
        yield word._replace(text=" ".join(word.text.split()) + " " * word.text[-1].isspace())


def _starts_word(before: Piece, piece: Piece) -> bool:
    if piece.text.isspace():
        return False
    last, first = before.text[-1], piece.text[0]
    if last.isspace() or piece.starts_turn or len({before.speaker, piece.speaker} - {""}) > 1:
        return True
    return first.isalnum() and bool(UNSPACED.search(last + first))


def _joined(parts: list[Piece]) -> Piece:
    shown = [part for part in parts if part.text.strip()]
    speaker = next((part.speaker for part in shown if part.speaker), "")
    first = parts[0]
    return Piece(text_of(parts), extent_of(shown), speaker, first.starts_line, first.starts_turn)
