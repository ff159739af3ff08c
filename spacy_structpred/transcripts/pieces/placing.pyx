# cython: boundscheck=True, wraparound=True
"""Where each piece is in the text of all, and so where its times and its speaker hold."""

cimport cython

from spacy_structpred.transcripts.pieces.piece cimport Piece

from unicodedata import normalize


@cython.final
@cython.no_gc
cdef class Placed:
    """A piece in the whole text, without its whitespace."""

    cdef readonly Py_ssize_t start, end
    cdef readonly Piece piece

    def __init__(self, Py_ssize_t start, Py_ssize_t end, Piece piece not None):
        self.start, self.end, self.piece = start, end, piece


def composed(pieces):
    """Tokenizers do not take a combining accent for a letter."""
    cdef Piece piece
    return [
        piece if piece.text.isascii() and piece.speaker.isascii() else _composed(piece)
        for piece in pieces
    ]


cdef Piece _composed(Piece piece):
    return piece.replace(text=normalize("NFC", piece.text), speaker=normalize("NFC", piece.speaker))


def placed_lines(lines):
    """Without the pieces and the lines that have no text."""
    cdef Py_ssize_t offset = 0, start, end
    cdef bint starts_turn = False
    cdef list shown = [], placed
    cdef Piece piece
    for line in lines:
        placed = []
        for piece in line:
            start, end = 0, len(piece.text)
            while start < end and piece.text[start].isspace():
                start += 1
            while start < end and piece.text[end - 1].isspace():
                end -= 1
            starts_turn |= piece.starts_turn  # An empty piece leaves that to the next.
            if start < end:
                if starts_turn:
                    piece, starts_turn = piece.replace(starts_turn=True), False
                placed.append(Placed(offset + start, offset + end, piece))
            offset += len(piece.text)
        if placed:
            shown.append(placed)
    return shown


def turns_of(placed):
    """Speech without a name is a turn, labelled "", only beside a marked change of speaker."""
    cdef Placed item, opening
    cdef list spoken = [item for item in placed if not item.piece.is_heading], turns = []
    cdef Py_ssize_t first = 0, stop
    cdef bint is_last, ends_at_mark
    for stop in range(1, len(spoken) + 1):
        opening, is_last = spoken[first], stop == len(spoken)
        item = spoken[stop - is_last]
        ends_at_mark = not is_last and item.piece.starts_turn and not item.piece.speaker
        if is_last or ends_at_mark or item.piece.speaker != opening.piece.speaker:
            if opening.piece.speaker or opening.piece.starts_turn or ends_at_mark:
                turns.append((opening.start, spoken[stop - 1].end, opening.piece.speaker))
            first = stop
    return turns


def time_rows(placed, set edges_of_sounds not None):
    """The lines of a cue share one row, as far as they are the speech of one speaker."""
    cdef list rows = []
    cdef Piece before = Piece(""), piece
    cdef Placed item
    for item in placed:
        piece = item.piece
        if piece.seconds:
            if _goes_on(before, piece) and edges_of_sounds.isdisjoint((rows[-1][1], item.start)):
                rows[-1][1] = item.end
            else:
                rows.append([item.start, item.end, piece.seconds[0], piece.seconds[1]])
        before = piece
    return rows


cdef bint _goes_on(Piece before, Piece piece):
    """Whether it is the next line of the same cue and turn."""
    if piece.starts_turn or not piece.starts_line:
        return False
    return piece.seconds == before.seconds and piece.speaker == before.speaker
