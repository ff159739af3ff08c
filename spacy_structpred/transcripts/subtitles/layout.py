"""Divide words into cues and lines, so that the sum of all costs is least.

A cue holds a bounded number of words, so the dynamic programme takes linear time.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from math import inf
from unicodedata import east_asian_width

from spacy_structpred.transcripts.spoken.words import Word
from spacy_structpred.transcripts.subtitles.options import SubtitleOptions

_LONG_SILENCE = 2.0  # In seconds. No cue goes on through one.

# The costs are on the scale of `break_costs`, which are those of a break between lines.
_CUE = 5.0
_BREAK_BETWEEN_CUES = 2.0  # A factor: the reader cannot look back.
_UNEVEN_LINES = 20.0  # For a full line beside an empty one.
_ORPHAN = 35.0  # For a line with a scrap of a sentence.
_SECOND_SENTENCE = 4.0
_SENTENCE_INSIDE_LINE = 8.0
_PART_BESIDE_SENTENCE = 25.0  # For each end of a cue of several sentences that is inside one.
_SOUND_BESIDE_SPEECH = 40.0
_SECOND_OF_PAUSE = 14.0
_TOO_BRIEF = 60.0
_SECOND_TOO_FAST = 12.0  # For each that a cue lacks to be read at the greatest reading speed.
_HURRIED = 16.0  # For a cue that has no time. It falls to nothing at twice the least duration.

_UNNOTICED_PAUSE = 0.25  # In seconds.
_SCRAP = 0.25  # As a share of a line.

# The cost of some lines, and the words at which they start and at which the last one stops.
_Lines = tuple[float, tuple[int, ...]]


def lay_out(
    words: Sequence[Word], break_costs: Sequence[float], options: SubtitleOptions
) -> list[list[Sequence[Word]]]:
    """The lines of each cue."""
    layout = _Layout(words, break_costs, options)
    # For each place: the best way to show all the words before it, and that way's last cue.
    best: list[_Lines] = [(0.0, ()), *[(inf, ())] * len(words)]
    for start in range(len(words)):
        for cost, bounds in layout.cues_from(start):
            if (total := best[start][0] + cost) < best[bounds[-1]][0]:
                best[bounds[-1]] = total, bounds
    cues, stop = [], len(words)
    while stop:
        bounds = best[stop][1]
        cues.append([words[first:last] for first, last in pairwise(bounds)])
        stop = bounds[0]
    return cues[::-1]


class _Layout:
    """What each possible line and cue costs. Both are the words from `start` up to `stop`."""

    def __init__(
        self, words: Sequence[Word], break_costs: Sequence[float], options: SubtitleOptions
    ) -> None:
        self.words, self.break_costs, self.options = words, break_costs, options
        self.offsets = [0, *accumulate(_width(word.text) + word.follows_space for word in words)]
        self.is_boundary = [*(word.starts_sentence for word in words), True]
        self.n_sentences = [0, *accumulate(self.is_boundary)]
        self.joining_costs = [0.0, *accumulate(_joining_cost(*pair) for pair in pairwise(words))]
        self.lines_from = [list(self._lines_from(start)) for start in range(len(words))]

    def cues_from(self, start: int) -> Iterator[_Lines]:
        last_stop = self._last_stop(start)
        layouts: dict[int, _Lines] = {start: (0.0, (start,))}
        fewer_lines_reach = start
        for n_lines in range(1, self.options.max_lines + 1):
            layouts = self._with_another_line(layouts, last_stop)
            for stop, (cost, bounds) in layouts.items():
                if stop > fewer_lines_reach:  # Text takes no more lines than it needs.
                    evenness = self._squared(start, stop) / n_lines
                    yield cost - evenness + self._cue_cost(start, stop), bounds
            fewer_lines_reach = max(layouts)
            if fewer_lines_reach == last_stop:
                break

    def _with_another_line(self, layouts: dict[int, _Lines], last_stop: int) -> dict[int, _Lines]:
        """Both tables have the best lines for each place at which they may stop."""
        longer: dict[int, _Lines] = {}
        for start, (cost_so_far, bounds) in layouts.items():
            for stop, cost in enumerate(self.lines_from[start][: last_stop - start], start + 1):
                if stop not in longer or cost_so_far + cost < longer[stop][0]:
                    longer[stop] = cost_so_far + cost, (*bounds, stop)
        return longer

    def _last_stop(self, start: int) -> int:
        """Of a cue. One word always fits."""
        words, options = self.words, self.options
        room = options.max_lines * (options.max_line_length + 1)
        stop = start + 1
        while (
            stop < len(words)
            and self._width(start, stop) < room
            and not words[stop].starts_paragraph
            and words[stop].start - words[stop - 1].end < _LONG_SILENCE
            and words[stop].end - words[start].start <= options.max_duration
        ):
            stop += 1
        return stop

    def _lines_from(self, start: int) -> Iterator[float]:
        """The costs of the lines of one word, of two words and so on, with the break after them."""
        limit = self.offsets[start] + self.words[start].follows_space + self.options.max_line_length
        last_stop = max(bisect_right(self.offsets, limit) - 1, start + 1)
        for stop in range(start + 1, last_stop + 1):
            cost = self.break_costs[stop] + self._squared(start, stop)
            cost += _SENTENCE_INSIDE_LINE * self._n_inner_boundaries(start, stop)
            yield cost + _ORPHAN * self._is_orphan(start, stop)

    def _cue_cost(self, start: int, stop: int) -> float:
        """Beyond that of its lines."""
        cost = _CUE + (_BREAK_BETWEEN_CUES - 1) * self.break_costs[stop]
        cost += self.joining_costs[stop - 1] - self.joining_costs[start]
        if self._n_inner_boundaries(start, stop):
            cost += _PART_BESIDE_SENTENCE * (2 - self.is_boundary[start] - self.is_boundary[stop])
        time = self.words[stop].start - self.words[start].start if stop < len(self.words) else inf
        least, time = self.options.min_duration, time - self.options.min_gap
        cost += _SECOND_TOO_FAST * max(
            self.options.reading_time(self._width(start, stop)) - time, 0
        )
        if time < 2 * least:
            cost += _HURRIED * (1 - time / (2 * least)) + _TOO_BRIEF * (time < least)
        return cost

    def _is_orphan(self, start: int, stop: int) -> bool:
        if self.is_boundary[start] and self.is_boundary[stop]:
            return False
        return stop - start == 1 or self._width(start, stop) < _SCRAP * self.options.max_line_length

    def _n_inner_boundaries(self, start: int, stop: int) -> int:
        return self.n_sentences[stop] - self.n_sentences[start + 1]

    def _width(self, start: int, stop: int) -> int:
        return self.offsets[stop] - self.offsets[start] - self.words[start].follows_space

    def _squared(self, start: int, stop: int) -> float:
        """The sum of these for a cue's lines is least where the lines are equally long."""
        return 2 * _UNEVEN_LINES * (self._width(start, stop) / self.options.max_line_length) ** 2


def _joining_cost(before: Word, after: Word) -> float:
    """Of having both words in one cue."""
    pause = min(after.start - before.end, _LONG_SILENCE)
    cost = _SECOND_OF_PAUSE * max(pause - _UNNOTICED_PAUSE, 0)
    if after.starts_sentence:
        is_at_sound = before.text.endswith(("]", ")")) or after.text.startswith(("[", "("))
        cost += _SOUND_BESIDE_SPEECH if is_at_sound else _SECOND_SENTENCE
    return cost


def _width(text: str) -> int:
    return len(text) + sum(east_asian_width(character) in "WF" for character in text)
