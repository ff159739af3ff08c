"""Stretches of text that each follow a time, and the cues that they make."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from spacy_structpred.text.spacing import UNSPACED
from spacy_structpred.transcripts.clocks import FASTEST_PACE, USUAL_PACE
from spacy_structpred.transcripts.pieces.blanks import with_single_blanks
from spacy_structpred.transcripts.pieces.cue_docs import checked_order
from spacy_structpred.transcripts.pieces.piece import Piece
from spacy_structpred.transcripts.pieces.word_times import until_next
from spacy_structpred.transcripts.time_order import Timed

_CHARACTERS_A_SYLLABLE = 3  # A character of Chinese or Japanese takes as long as these.


@dataclass(slots=True)
class Entry:
    line: int
    start: float
    end: float | None = None  # Most layouts give none.
    speaker: str = ""
    lines: list[str] = field(default_factory=list)  # Without any, it only ends the one before.
    words: list[tuple[float, str]] = field(default_factory=list)  # With their starts, if known
    headings: list[str] = field(default_factory=list)  # Those that stand before it
    starts_turn: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.lines)


def in_order(entries: Sequence[Entry], path: Path) -> list[Entry]:
    timed = [
        Timed(each.start, each.end or each.start + _least_time(each), each.speaker, each.text)
        for each in entries
    ]
    return [entries[i] for i in checked_order(timed, [entry.line for entry in entries], path)]


def as_cues(entries: Sequence[Entry]) -> Iterator[list[Piece]]:
    """The entries are in the order of their starts."""
    for entry, end in zip(entries, _ends(entries)):
        for heading in entry.headings:
            yield [Piece(_tidied(heading.removeprefix("# ")), is_heading=True)]
        pieces = list(with_single_blanks(_timed_words(entry, end))) or [
            Piece(_tidied(line), (entry.start, end), entry.speaker) for line in entry.lines
        ]
        if pieces:
            yield [pieces[0].replace(starts_turn=entry.starts_turn), *pieces[1:]]


def _ends(entries: Sequence[Entry]) -> list[float]:
    """Text lasts until the next time, unless it cannot be said by then."""
    ends, next_start = [], None
    for entry, following in zip(reversed(entries), [None, *reversed(entries)]):
        if following and following.start > entry.start:
            next_start = following.start
        start, text = entry.words[-1] if entry.words else (entry.start, entry.text)
        usual_end = round(start + USUAL_PACE * _size(text), 3)
        if entry.end is not None:
            ends.append(max(entry.end, entry.start))
        elif next_start is None or (_has_no_room(entry, next_start) and not entry.words):
            ends.append(usual_end)
        else:
            ends.append(until_next(text, start, next_start)[1])
    return ends[::-1]


def _has_no_room(entry: Entry, next_start: float) -> bool:
    """Times are often cut to whole seconds, so one more may have been there."""
    return entry.start + _least_time(entry) > next_start + 1


def _least_time(entry: Entry) -> float:
    return FASTEST_PACE * _size(entry.text)


def _size(text: str) -> int:
    return len(text) + (_CHARACTERS_A_SYLLABLE - 1) * len(UNSPACED.findall(text))


def _timed_words(entry: Entry, end: float) -> Iterator[Piece]:
    for (start, text), (stop, _) in pairwise([*entry.words, (end, "")]):
        yield Piece(text, (start, max(start, stop)), entry.speaker)


def _tidied(text: str) -> str:
    return " ".join(text.split()) + " "
