# cython: boundscheck=True, wraparound=True
"""A stretch of a transcript with its times and its speaker."""

cimport cython
from cpython.unicode cimport PyUnicode_FromObject
from libc.math cimport INFINITY

import re

Seconds = tuple[float, float]
LETTER = re.compile(r"[^\W_]")  # Or a digit

_BRACKETS = re.compile(r"\[[^][]*\]|\([^()]*\)|（[^（）]*）|【[^【】]*】")


@cython.final
@cython.no_gc
cdef class Piece:
    """A word, a cue or a line, with the whitespace that follows it. It never changes."""

    def __init__(
        self,
        text,
        tuple seconds=None,
        speaker="",
        bint starts_line=True,
        bint starts_turn=False,
        bint is_heading=False,
        italics=None,
    ):
        # Either may be of a subclass, such as NumPy's strings.
        self.text, self.speaker = PyUnicode_FromObject(text), PyUnicode_FromObject(speaker)
        self.seconds, self.italics = seconds, italics
        self.starts_line, self.starts_turn, self.is_heading = starts_line, starts_turn, is_heading

    def replace(
        self, *, text=..., seconds=..., speaker=..., starts_line=..., starts_turn=..., italics=...
    ):
        return Piece(
            self.text if text is ... else text,
            self.seconds if seconds is ... else seconds,
            self.speaker if speaker is ... else speaker,
            self.starts_line if starts_line is ... else starts_line,
            self.starts_turn if starts_turn is ... else starts_turn,
            self.is_heading,
            self.italics if italics is ... else italics,
        )

    cdef Piece with_text(self, str text):
        cdef Piece piece = Piece.__new__(Piece)
        piece.text, piece.seconds, piece.speaker = text, self.seconds, self.speaker
        piece.starts_line, piece.starts_turn = self.starts_line, self.starts_turn
        piece.is_heading, piece.italics = self.is_heading, self.italics
        return piece

    def __reduce__(self):
        flags = self.starts_line, self.starts_turn, self.is_heading
        return Piece, (self.text, self.seconds, self.speaker, *flags, self.italics)

    def __repr__(self):
        return f"Piece{self.__reduce__()[1]}"


def lines_of(pieces):
    cdef Piece piece
    cdef list lines = [], line = None
    for piece in pieces:
        if piece.starts_line or line is None:
            line = []
            lines.append(line)
        line.append(piece)
    return lines


def text_of(line):
    cdef Piece piece
    return "".join([piece.text for piece in line])


def extent_of(pieces):
    cdef Piece piece
    earliest = latest = None
    for piece in pieces:
        for time in piece.seconds or ():
            if earliest is None or time < earliest:
                earliest = time
            if latest is None or time > latest:
                latest = time
    return None if earliest is None else (earliest, latest)


def start_in_order(pieces):
    """Whether none starts before an earlier one does, or ends before its own start."""
    cdef Piece piece
    cdef double latest = -INFINITY, start, end
    for piece in pieces:
        if piece.seconds:
            start, end = piece.seconds
            if not latest <= start <= end:
                return False
            latest = start
    return True


def gap_between(Piece before not None, Piece after not None):
    """In seconds, and 0 if a time is missing."""
    return after.seconds[0] - before.seconds[1] if before.seconds and after.seconds else 0.0


def is_in_brackets(line):
    """Marks do not count, as in `- [sighs]`. YouTube's `[ __ ]` is a word that it will not show."""
    return not LETTER.search(_BRACKETS.sub("", line)) and bool(LETTER.search(line))
