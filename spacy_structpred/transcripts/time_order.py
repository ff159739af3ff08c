"""Tell cues that are merely out of order from a second recording, whose times start again."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from spacy_structpred.transcripts.clocks import clock

_QUOTED = 40  # Characters of a cue's text in a message


class Timed(NamedTuple):
    """A cue, a segment or a sentence."""

    start: float
    end: float
    speaker: str
    text: str


class TimesStartAgain(ValueError):
    def __init__(self, index: int, item: Timed) -> None:
        super().__init__(index, item)
        self.index, self.item = index, item

    def __str__(self) -> str:
        text = " ".join(self.item.text.split())[:_QUOTED]
        return (
            f"the times start again at {clock(self.item.start)} with {text!r}, as if a second "
            "recording followed. Give each recording a file of its own, or correct the times"
        )


def time_order(items: Sequence[Timed]) -> list[int]:
    """The items' numbers in the order of their starts. Raise TimesStartAgain where they do."""
    order = sorted(range(len(items)), key=lambda i: items[i].start)
    steps_back = [
        i
        for i in range(2, len(items))
        if items[i].start < items[i - 2].end and items[i].end <= items[i - 1].start
    ]
    ranks = {i: rank for rank, i in enumerate(order)} if steps_back else {}
    for first, stop in pairwise([*steps_back, len(items)]):
        meetings = list(_meetings(items, order, ranks, range(first, stop)))
        if _is_new_recording(items, ranks, first, meetings):
            raise TimesStartAgain(first, items[first])
    return order


def _meetings(
    items: Sequence[Timed], order: list[int], ranks: dict[int, int], run: range
) -> Iterator[tuple[int, int]]:
    """Each item of the run, with those from before the run that sorting would put beside it."""
    pairs = [
        (i, other)
        for i in run
        for other in order[max(ranks[i] - 1, 0) : ranks[i] + 2]
        if other < run.start
    ]
    # One person's cues may have been added to the others', and people do talk at once.
    is_one_voice = len({items[i].speaker for i, _ in pairs}) == 1
    for i, other in pairs:
        if not is_one_voice or items[i].speaker == items[other].speaker:
            yield i, other


def _is_new_recording(
    items: Sequence[Timed], ranks: dict[int, int], first: int, meetings: list[tuple[int, int]]
) -> bool:
    """Displaced cues fit into the gaps that they left. A recording fills the same time again."""
    colliding = {i for i, other in meetings if _collide(items[i], items[other])}
    between = sorted(i for i, other in meetings if ranks[other] > ranks[i])
    if len(colliding) >= max(2, len(between) / 2):
        return True
    opening, middle = items[0].start, items[first // 2].start
    is_at_opening = abs(items[first].start - opening) <= (middle - opening) / 4
    if is_at_opening and first in colliding:
        return True
    if len(between) < (2 if is_at_opening else 3):
        return False
    n_others = abs(ranks[between[-1]] - ranks[between[0]]) - (between[-1] - between[0])
    return n_others <= 2 * (len(between) - 1)


def _collide(one: Timed, other: Timed) -> bool:
    shared = min(one.end, other.end) - max(one.start, other.start)
    return 2 * shared >= min(one.end - one.start, other.end - other.start)
