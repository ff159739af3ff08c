"""Give every word of a Doc its own time.

Text has one order, but people talk at once, and a Doc may have been joined from two recordings.
So the words are cut into passages that are timed apart, and none displaces another.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from math import inf
from operator import itemgetter
from typing import Any

from spacy_structpred.doc.offset_rows import Rows, overlapping
from spacy_structpred.transcripts.clocks import FASTEST_PACE, USUAL_PACE
from spacy_structpred.transcripts.spoken.words import Word

# Seconds for a character of speech.
_SLOWEST_PACE = 0.15
_CRAMMED_PACE = 0.01  # Text that has less time was not aligned, and its end means nothing.
# A source may stretch a word or a cue over the silence that follows it. Not even song is so slow.
_STRETCHED_PACE = 0.5
_LONGEST_WORD = 3.0  # In seconds.
_SLIGHT_OVERLAP = 1.0  # In seconds. The earlier cue just ends sooner.
# So many words in a row must go back in time to be believed, at a sentence's start and elsewhere.
_WITNESSES = {True: 2, False: 8}


@dataclass(slots=True)
class _Stretch:
    """Text that has one time, such as a word or a cue."""

    start_char: int
    end_char: int
    start: float
    end: float  # Of the speech
    given_end: float

    @property
    def size(self) -> int:
        return self.end_char - self.start_char

    @property
    def soonest_end(self) -> float:
        return self.start + FASTEST_PACE * self.size

    @property
    def is_crammed(self) -> bool:
        return self.given_end - self.start < _CRAMMED_PACE * self.size

    def time_at(self, offset: int) -> float:
        share = (offset - self.start_char) / self.size
        return self.start + (self.end - self.start) * min(max(share, 0), 1)


def timed_passages(words: Sequence[Word], rows: Rows) -> list[Sequence[Word]]:
    """Set the words' times from the rows of TIMES. Inside a passage they rise."""
    starts = sorted({0, *_cuts(words, _stretches_of(rows, key=itemgetter(2, 3)))})
    passages = [words[start:stop] for start, stop in pairwise([*starts, len(words)]) if words]
    for passage in passages:
        _set_times(passage, overlapping(rows, passage[0].start_char, passage[-1].end_char))
    return passages


def _cuts(words: Sequence[Word], stretches: list[_Stretch]) -> Iterator[int]:
    starts, ends = [word.start_char for word in words], [word.end_char for word in words]
    places = [
        range(bisect_right(ends, stretch.start_char), bisect_left(starts, stretch.end_char))
        for stretch in stretches
    ]
    for i, (earlier, own) in enumerate(pairwise(places), start=1):
        before, stretch = stretches[i - 1], stretches[i]
        if not (earlier and own) or own.start < earlier.stop:
            continue
        # Words without times go with their sentence.
        openings = (j for j in range(own.start, earlier.stop - 1, -1) if words[j].starts_sentence)
        word = words[cut := next(openings, own.start)]
        is_other_speaker = words[earlier.start].speaker != word.speaker
        if len(earlier) > 1 or is_other_speaker:
            is_cut = _cannot_give_way(before, stretch, is_other_speaker)
        elif stretch.start >= before.start:
            is_cut = False
        else:
            is_sentence = word.starts_sentence and _ends_sentence(words, own)
            is_near = word.starts_sentence and before.start - stretch.start <= _SLIGHT_OVERLAP
            is_believable = len(own) > 1 or word.starts_unnamed_turn or is_sentence or is_near
            is_cut = is_believable or _go_back(stretches, i, _WITNESSES[word.starts_sentence])
        if is_cut:
            yield cut


def _ends_sentence(words: Sequence[Word], place: range) -> bool:
    return place.stop == len(words) or words[place.stop].starts_sentence


def _cannot_give_way(before: _Stretch, after: _Stretch, is_other_speaker: bool) -> bool:
    """YouTube shows each cue until the one after next, so an overlap alone means little."""
    if after.start < before.start or after.given_end < min(before.end, before.given_end):
        return True
    if is_other_speaker:
        return after.start < before.end
    end = before.soonest_end if before.is_crammed else before.end
    return after.start < before.soonest_end and end - after.start > _SLIGHT_OVERLAP


def _go_back(stretches: list[_Stretch], first: int, count: int) -> bool:
    """Whether so many start no later than the last two, of which one may be wrong."""
    reached = min(stretch.start for stretch in stretches[max(first - 2, 0) : first])
    starts = [stretch.start for stretch in stretches[first : first + count]]
    return len(starts) == count and max(starts) <= reached


def _set_times(words: Sequence[Word], rows: Rows) -> None:
    """Afterwards no word starts before the one before it has ended."""
    _note_given_times(words, rows)
    stretches = _rising(_stretches_of(rows, key=lambda row: max(row[2], 0.0)))
    for stretch, following in pairwise(stretches):
        stretch.end = min(stretch.end, following.start)
    starts, ends = [s.start_char for s in stretches], [s.end_char for s in stretches]
    timed = []
    for i, word in enumerate(words):
        first, last = bisect_right(ends, word.start_char), bisect_left(starts, word.end_char) - 1
        if first <= last:
            word.start = stretches[first].time_at(word.start_char)
            word.end = min(stretches[last].time_at(word.end_char), word.start + _LONGEST_WORD)
            timed.append(i)
    for before, after in pairwise([-1, *timed, len(words)]):
        if after - before > 1:
            _estimate(words, before + 1, after)
    _make_room(words)


def _stretches_of(rows: Rows, key: Callable[[Sequence[Any]], Any]) -> list[_Stretch]:
    """Rows that have one key, such as the lines of a cue, are one stretch.

    So are words that an aligner crammed together.
    """
    stretches: list[_Stretch] = []
    for _, group in groupby(rows, key):
        start_chars, end_chars, starts, ends = zip(*group)
        own = _Stretch(start_chars[0], end_chars[-1], max(starts[0], 0.0), 0, max(ends))
        if stretches and own.is_crammed and _is_crammed_before(stretches[-1], own):
            own = replace(stretches.pop(), end_char=own.end_char, given_end=own.given_end)
        own.end = own.start + _duration(own)
        stretches.append(own)
    return stretches


def _is_crammed_before(before: _Stretch, after: _Stretch) -> bool:
    return before.is_crammed and 0 <= after.start - before.start < _CRAMMED_PACE * before.size


def _duration(stretch: _Stretch) -> float:
    given = stretch.given_end - stretch.start
    if stretch.is_crammed:
        return USUAL_PACE * stretch.size
    if given > _STRETCHED_PACE * stretch.size:
        return min(given, max(_SLOWEST_PACE * stretch.size, _LONGEST_WORD))
    return given


def _note_given_times(words: Sequence[Word], rows: Rows) -> None:
    """Text that the source gave no time to say has none that could be kept."""
    ends = [row[1] for row in rows]
    for word in words:
        if (i := bisect_right(ends, word.start_char)) < len(rows) and rows[i][0] < word.end_char:
            start_char, end_char, start, end = rows[i]
            if end - start >= _CRAMMED_PACE * (end_char - start_char):
                word.given = start, end


def _rising(stretches: list[_Stretch]) -> list[_Stretch]:
    """The most that start in order, so that one wrong time does not displace all that follows."""
    tails: list[int] = []  # For each length, the end of the rising chain that ends earliest.
    previous: list[int] = []
    for i, stretch in enumerate(stretches):
        length = bisect_left(tails, stretch.start, key=lambda tail: stretches[tail].start)
        previous.append(tails[length - 1] if length else -1)
        tails[length : length + 1] = [i]
    chain, i = [], tails[-1] if tails else -1
    while i >= 0:
        chain.append(stretches[i])
        i = previous[i]
    return chain[::-1]


def _estimate(words: Sequence[Word], first: int, stop: int) -> None:
    """Time the words between two timed ones. Each stays near the rest of its sentence."""
    earliest = words[first - 1].end if first else 0.0
    latest = words[stop].start if stop < len(words) else inf
    size = sum(len(word.text) for word in words[first:stop])
    pace = max((latest - earliest) / size, FASTEST_PACE)
    if pace > _SLOWEST_PACE:  # There was a silence too.
        pace = USUAL_PACE
    spare = max(latest - earliest - pace * size, 0.0)
    silence_before = _place_of_silence(words, first, stop)
    now = earliest
    for i in range(first, stop):
        words[i].start = now + spare if i == silence_before else now
        words[i].end = now = words[i].start + pace * len(words[i].text)


def _place_of_silence(words: Sequence[Word], first: int, stop: int) -> int:
    """The word before which the time that the untimed words do not need is spent."""
    if stop == len(words):
        return stop
    if first == 0:
        return first
    return next((i for i in range(stop, first - 1, -1) if words[i].starts_sentence), stop)


def _make_room(words: Sequence[Word]) -> None:
    """Where untimed words had too little time, those that follow hurry until they catch up."""
    for before, word in pairwise(words):
        if word.start < before.end:
            duration = min(word.end - word.start, FASTEST_PACE * len(word.text))
            word.start, word.end = before.end, max(word.end, before.end + duration)
