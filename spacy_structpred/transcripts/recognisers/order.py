"""Put segments in the order of their times, and notice where those start again."""

from collections.abc import Sequence
from itertools import pairwise

from spacy_structpred.transcripts.pieces.piece import (
    Piece,
    extent_of,
    gap_between,
    lines_of,
    text_of,
)
from spacy_structpred.transcripts.runs import runs_of
from spacy_structpred.transcripts.time_order import Timed, time_order

_JUMP = 1.0  # In seconds
_SHORT_RUN = 3  # In words


def in_time_order(pieces: Sequence[Piece]) -> list[Piece]:
    """Single words are never sorted: one wrong time must not change a sentence."""
    lines = lines_of(pieces)
    if len(lines) > 1 and any(len(line) > 1 or len(line[0].text.split()) > 1 for line in lines):
        return _sorted(lines)
    _check_words(pieces)
    return list(pieces)


def runs_in_time_order(words: Sequence[Piece]) -> list[Piece]:
    """For words that have no order but that of their times."""
    _check_words(words)
    return _sorted(_runs(words))


def _check_words(words: Sequence[Piece]) -> None:
    runs = (run for run in _runs(words) if len(run) > 1)
    parts = (run[i : i + _SHORT_RUN] for run in runs for i in range(0, len(run), _SHORT_RUN))
    time_order([timed for part in parts if (timed := _timed(part))])


def _sorted(lines: list[list[Piece]]) -> list[Piece]:
    """A line without a duration stays behind the one before it. So does one that only overlaps."""
    groups: list[list[Piece]] = [[]]
    times = []
    for line in lines:
        if timed := _timed(line):
            times.append(timed)
            groups.append([])
        groups[-1] += line
    order = time_order(times)
    if all(after.end > before.start for before, after in pairwise(times)):
        order.sort()
    return groups[0] + [piece for i in order for piece in groups[i + 1]]


def _runs(words: Sequence[Piece]) -> list[list[Piece]]:
    return runs_of(words, lambda a, b: abs(gap_between(a, b)) > _JUMP or a.speaker != b.speaker)


def _timed(pieces: Sequence[Piece]) -> Timed | None:
    """A word with a time far from the others does not count."""
    longest = max(_runs(pieces), key=len)
    start, end = extent_of(longest) or (0, 0)
    return Timed(start, end, pieces[0].speaker, text_of(pieces)) if start < end else None
