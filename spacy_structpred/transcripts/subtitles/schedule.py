"""When each cue is on the screen. All times here are whole milliseconds."""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from spacy_structpred.transcripts.subtitles.options import SubtitleOptions

_LINGERING = 500  # A cue stays this long after its last word.
_FLICKER = 500  # A shorter gap between two cues is closed.
_EARLINESS = 500  # A cue that is too brief may start so long before its first word.
_SLIGHT_OVERLAP = 500  # A cue ends so much sooner, rather than share the screen.


class Speech(NamedTuple):
    """That of a cue, from its first word to its last."""

    start: int
    end: int
    reading_time: int


def schedule(speech: Sequence[Speech], options: SubtitleOptions) -> list[tuple[int, int]]:
    """The start and the end of each cue. `speech` is in the order of its starts."""
    times: dict[int, tuple[int, int]] = {}
    for lane in _lanes(speech):
        times.update(zip(lane, _in_turn([speech[i] for i in lane], options)))
    return [times[i] for i in range(len(speech))]


def _lanes(speech: Sequence[Speech]) -> list[list[int]]:
    """The numbers of cues that can follow each other. Only crosstalk needs more than one lane."""
    if all(before.end <= after.start for before, after in pairwise(speech)):
        return [list(range(len(speech)))]
    lanes: list[list[int]] = []
    free: list[int] = []
    busy: list[tuple[int, int]] = []
    for i, (start, end, _) in enumerate(speech):
        while busy and busy[0][0] <= start:
            heappush(free, heappop(busy)[1])
        if not free:
            free.append(len(lanes))
            lanes.append([])
        lane = heappop(free)
        lanes[lane].append(i)
        heappush(busy, (max(end - _SLIGHT_OVERLAP, min(end, start + _SLIGHT_OVERLAP)), lane))
    return lanes


def _in_turn(speech: Sequence[Speech], options: SubtitleOptions) -> list[tuple[int, int]]:
    most = floor(1000 * options.max_duration)
    least = min(max(ceil(1000 * options.min_duration), 1), most)
    gap = ceil(1000 * options.min_gap)
    starts = _starts(speech, least + gap)
    times = []
    for start, next_start, own in zip(starts, starts[1:], speech):
        end = max(own.end + _LINGERING, start + least, start + own.reading_time)
        if next_start - gap - end < _FLICKER:
            # Where the words leave no room for the gap, a cue keeps half of its time.
            end = max(next_start - gap, (start + next_start + 1) // 2)
        times.append((start, min(end, start + most)))
    return times


def _starts(speech: Sequence[Speech], least: int) -> list[int]:
    """They rise strictly. There is one more than there are cues, too late to limit the last."""
    starts: list[int] = []
    for first_sound, _, _ in speech:
        starts.append(max(first_sound, starts[-1] + 1) if starts else first_sound)
    if speech:
        starts.append(
            max(starts[-1], speech[-1].end)
            + speech[-1].reading_time
            + least
            + _LINGERING
            + _FLICKER
        )
    for i in range(len(speech) - 1):
        # A cue that is too brief takes from the silence before it.
        is_free_from = max(speech[i - 1][1], starts[i - 1] + least) if i else 0
        earliest = max(is_free_from, speech[i][0] - _EARLINESS)
        starts[i] = min(starts[i], max(starts[i + 1] - least, earliest))
    return starts
