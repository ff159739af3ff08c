"""Put segments and channels in the order of their times, and say who speaks when."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

from spacy_structpred.text.spacing import FINAL_MARKS
from spacy_structpred.transcripts.pieces.piece import (
    Piece,
    Seconds,
    extent_of,
    gap_between,
    lines_of,
    start_in_order,
    text_of,
)
from spacy_structpred.transcripts.pieces.word_times import with_gaps_timed
from spacy_structpred.transcripts.runs import runs_of
from spacy_structpred.transcripts.time_order import Timed, time_order

_JUMP = 1.0  # In seconds
_SHORT_RUN = 3  # In words

_LONG_PAUSE = 1.0  # In seconds
_FINAL_MARKS = tuple(FINAL_MARKS)

T = TypeVar("T")


def in_time_order(pieces: Sequence[Piece]) -> list[Piece]:
    """Single words are never sorted: one wrong time must not change a sentence."""
    if start_in_order(pieces):
        return list(pieces)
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


def by_channel(items: Iterable[tuple[str, T]]) -> dict[str, list[T]]:
    """Each comes with the name of its channel. One without is on that of the one before."""
    channels: dict[str, list[T]] = {}
    channel = ""
    for name, item in items:
        channels.setdefault(channel := name or channel, []).append(item)
    return channels


def interleaved(parts: Iterable[tuple[str, Iterable[Piece]]]) -> list[Piece]:
    """Whole utterances in the order of their starts, so that crosstalk does not mix their words.

    Each part comes with the name of its channel. Each of several channels is a speaker, unless
    the recogniser has told the speakers apart.
    """
    channels: dict[str, list[Piece]] = {}
    for name, own in parts:
        channels.setdefault(name, []).extend(own)
    spoken = {name: with_gaps_timed(own, extent_of(own)) for name, own in channels.items() if own}
    if len(spoken) < 2:
        return [piece for pieces in spoken.values() for piece in pieces]
    speakers = [speaker for own in spoken.values() for speaker in {p.speaker for p in own}]
    are_distinct = len(set(speakers)) == len(speakers) and all(speakers)
    middles = sorted(sum(_seconds(piece)) / 2 for own in spoken.values() for piece in own)
    utterances = [
        utterance if are_distinct else [_on_channel(piece, name) for piece in utterance]
        for name, pieces in spoken.items()
        for utterance in _utterances(in_time_order(pieces), middles)
    ]
    utterances.sort(key=lambda utterance: _seconds(utterance[0])[0])
    for before, utterance in pairwise(utterances):
        if before[-1].speaker != utterance[0].speaker:  # Unlike a diariser, a channel is sure.
            utterance[0] = utterance[0].replace(starts_turn=True)
    return [piece for utterance in utterances for piece in utterance]


def with_speakers(words: list[Piece], starts: Iterable[tuple[float, str]]) -> list[Piece]:
    """A word without a speaker gets the one who was the last to start."""
    turns = sorted(starts, key=lambda turn: turn[0])

    def with_speaker(word: Piece) -> Piece:
        if word.speaker or not word.seconds:
            return word
        n_started = bisect_right(turns, word.seconds[0], key=lambda turn: turn[0])
        return word.replace(speaker=turns[max(n_started - 1, 0)][1])

    return list(map(with_speaker, words)) if turns else words


def _utterances(pieces: list[Piece], middles: list[float]) -> list[list[Piece]]:
    """One ends with a sentence, at a long pause, or at a pause in which another channel speaks."""

    def are_apart(piece: Piece, after: Piece) -> bool:
        end, start = _seconds(piece)[1], _seconds(after)[0]
        is_answered = bisect_right(middles, end) < bisect_left(middles, start)
        ends_sentence = piece.text.rstrip().endswith(_FINAL_MARKS)
        return is_answered or ends_sentence or start - end >= _LONG_PAUSE

    return runs_of(pieces, are_apart)


def _on_channel(piece: Piece, channel: str) -> Piece:
    return piece.replace(speaker=f"{channel}-{piece.speaker}" if piece.speaker else channel)


def _seconds(piece: Piece) -> Seconds:
    """Channels without times stay in their order."""
    return piece.seconds or (0.0, 0.0)
