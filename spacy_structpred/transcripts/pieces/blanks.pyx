# cython: boundscheck=True, wraparound=True
"""Where blanks belong between pieces, and which pieces are parts of one word."""

from spacy_structpred.transcripts.pieces.piece cimport Piece

from itertools import pairwise
from unicodedata import normalize

from spacy_structpred.text.spacing import UNSPACED, needs_blank
from spacy_structpred.transcripts.pieces.piece import extent_of, text_of

# Whitespace that ends a line, until `with_seams_closed` knows whether a blank belongs there.
SEAM = "\x1f"


def as_line(text, seconds=None, speaker=""):
    """One piece with single blanks, or none if there is no text."""
    words = normalize("NFC", text).split()
    return [Piece(" ".join(words) + SEAM, seconds, speaker)] if words else []


def spaced(words):
    """Put blanks between words that come without a text. Whisper's show where those belong."""
    cdef Piece word, after
    cdef list shown = [word for word in words if word.text.strip()], pieces = []
    cdef bint has_blanks = any([word.text[0] == " " for word in shown])
    for word, after in pairwise([*shown, Piece(" ")]):
        text = " ".join(word.text.split())
        if has_blanks and word.seconds and after.seconds:
            blank = "" if continues_word(word.text.rstrip(), after) else " "
        else:
            blank = SEAM if _needs_blank(text, after.text) or after.text == " " else ""
        pieces.append(word.with_text(text + blank))
    return whole_words(pieces)


cpdef bint continues_word(str before, Piece piece):
    """For a maker that puts a blank before every word, but may forget it before a sentence."""
    cdef Py_UCS4 last = before[-1], first = piece.text[0]
    cdef bint is_new = piece.starts_turn or (last in ".?!" and first.isupper())
    return not (is_new or last.isspace() or first.isspace())


def respaced(text):
    """For a maker that puts a blank after every word, in any language."""
    pairs = pairwise([*text.split(), ""])
    return "".join([word + " " if _needs_blank(word, after) else word for word, after in pairs])


def with_seams_closed(pieces):
    """Make each seam a blank, or nothing in a script without blanks."""
    cdef list stretches = text_of(pieces).split(SEAM), closed = []
    cdef Py_ssize_t n_seams = 0
    cdef Piece piece
    for piece in pieces:
        if SEAM in piece.text:
            parts = piece.text.split(SEAM)
            for i in range(len(parts) - 1):
                before, after = stretches[n_seams], stretches[n_seams + 1]
                if _needs_blank(before, after) or not after.strip():
                    parts[i] += " "
                n_seams += 1
            piece = piece.with_text("".join(parts))
        closed.append(piece)
    return closed


def whole_words(pieces):
    """Join the parts of a word, such as `follow` and `-up`, and the blanks after it."""
    cdef Piece piece
    cdef list parts = [piece for piece in pieces if piece.text], words = []
    cdef Py_ssize_t first = 0, stop
    for stop in range(1, len(parts) + 1):
        if stop == len(parts) or _starts_word(parts[stop - 1], parts[stop]):
            words.append(parts[first] if stop - first == 1 else _joined(parts[first:stop]))
            first = stop
    return words


def with_single_blanks(line):
    """Whole words from the parts of a line. Each blank goes to the end of the word before it."""
    cdef list parts = []
    cdef Piece piece
    for piece in line:
        if parts and piece.text[:1].isspace():
            parts.append(Piece(" "))
        if piece.text.strip():
            parts.append(piece.replace(text=piece.text.lstrip(), starts_line=not parts))
    return [
        piece.with_text(" ".join(piece.text.split()) + (" " if piece.text[-1].isspace() else ""))
        for piece in whole_words([*parts, Piece(" ")] if parts else [])
    ]


cdef bint _needs_blank(str before, str after):
    if before.isascii() and after.isascii():  # The usual case, without a call to Python
        return bool(before.strip() and after.strip())
    return needs_blank(before, after)


cdef bint _starts_word(Piece before, Piece piece):
    if piece.text.isspace():
        return False
    cdef Py_UCS4 last = before.text[-1], first = piece.text[0]
    if last.isspace() or piece.starts_turn:
        return True
    if before.speaker and piece.speaker and before.speaker != piece.speaker:
        return True
    return first.isalnum() and UNSPACED.search(before.text[-1:] + piece.text[:1]) is not None


cdef Piece _joined(list parts):
    cdef Piece first = parts[0], part
    shown = [part for part in parts if part.text.strip()]
    speakers = [part.speaker for part in shown if part.speaker]
    speaker = speakers[0] if speakers else ""
    return Piece(text_of(parts), extent_of(shown), speaker, first.starts_line, first.starts_turn)
