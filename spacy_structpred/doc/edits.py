"""Turn a Doc and some edits into text. The readable and the resolved text are both made here."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from spacy_structpred.doc.offset_rows import TIMES, overlapping
from spacy_structpred.storage.pickles import by_name

# `doc.text[start:end]` gives way to the string, which may have any length.
Edit = tuple[int, int, str]


class Whole(str):
    """New text that is never cut, even if it happens to be as long as the old."""

    __slots__ = ()


class Replacement(NamedTuple):
    """`doc.text[start_char:end_char]` became `text`, which is at the other two offsets."""

    start_char: int
    end_char: int
    resolved_start_char: int
    resolved_end_char: int
    text: str

    def __reduce__(self) -> tuple[Any, ...]:
        return by_name(Replacement), tuple(self)


class EditedString:
    """A stretch of text after `edits`, which are in order and do not overlap.

    Offsets in the original count `start` for its first character, and those in `text` count 0.
    However the original is cut, the texts of its parts join up to the whole:

    - an insertion, such as a mark, goes with the text before it;
    - a replacement that keeps its length, such as a word's true case, is cut letter by letter;
    - any other stays whole, and goes with the first character that it replaces.
    """

    def __init__(self, original: str, edits: Iterable[Edit], start: int = 0) -> None:
        self._start = start
        self.replacements: list[Replacement] = []
        parts, done, growth = [], start, -start
        for first, stop, new in _clipped(edits, start, start + len(original)):
            parts += [original[done - start : first - start], new]
            place = first + growth
            self.replacements.append(Replacement(first, stop, place, place + len(new), new))
            done, growth = stop, growth + len(new) - (stop - first)
        self.text = "".join([*parts, original[done - start :]])

    def offset_of(self, offset: int) -> int:
        """Where an offset of the original has gone."""
        place = bisect_right(self.replacements, offset, key=itemgetter(0))
        if not place or offset == self._start:
            return offset - self._start
        start, end, new_start, new_end, new = self.replacements[place - 1]
        if offset >= end:
            return new_end + offset - end
        is_cut = offset == start or _is_letterwise(start, end, new)
        return new_start + offset - start if is_cut else new_end

    def part(self, start: int, end: int) -> str:
        """What has become of `doc.text[start:end]`."""
        return self.text[self.offset_of(start) : self.offset_of(end)]

    def can_cut(self, offset: int) -> bool:
        """Not inside a replacement that stays whole."""
        place = bisect_right(self.replacements, offset, key=itemgetter(1))
        if place == len(self.replacements):
            return True
        start, end, _, _, new = self.replacements[place]
        return offset <= start or _is_letterwise(start, end, new)

    def origin_of(self, start: int, end: int) -> tuple[int, int]:
        """The offsets of the original that `text[start:end]` came from."""
        first = self._origin_of_character(start)[0]
        return first, self._origin_of_character(end - 1)[1] if start < end else first

    def _origin_of_character(self, offset: int) -> tuple[int, int]:
        place = bisect_right(self.replacements, offset, key=itemgetter(2))
        if not place:
            return self._start + offset, self._start + offset + 1
        start, end, _, new_end, new = self.replacements[place - 1]
        if offset < new_end and not _is_letterwise(start, end, new):
            return start, end
        return end + offset - new_end, end + offset - new_end + 1


class EditedText(EditedString):
    """That of a Doc or a Span, with the Doc's offsets and times."""

    def __init__(self, source: Doc | Span, edits: Iterable[Edit]) -> None:
        super().__init__(source.text, edits, source.start_char if isinstance(source, Span) else 0)
        self._doc = source.doc

    def time_range(self, start: int, end: int) -> tuple[float, float] | None:
        """The seconds between which `text[start:end]` was said."""
        return seconds_of(self._doc, *self.origin_of(start, end))

    def said_between(self, earliest: float, latest: float) -> tuple[int, int] | None:
        """The stretch of `text` that has all that was said between these seconds."""
        rows = overlapping(TIMES.get(self._doc), *self.origin_of(0, len(self.text)))
        said = [row for row in rows if row[2] < latest and row[3] > earliest]
        if not said:
            return None
        start, end = max(said[0][0], self._start), said[-1][1]
        while not self.can_cut(start):
            start -= 1
        return self.offset_of(start), min(self.offset_of(end), len(self.text))


def seconds_of(doc: Doc, start: int, end: int) -> tuple[float, float] | None:
    """From the start of the first timed word or cue in `doc.text[start:end]` to the last's end."""
    rows = overlapping(TIMES.get(doc), start, end) if start < end else ()
    return (min(row[2] for row in rows), max(row[3] for row in rows)) if rows else None


def _is_letterwise(start: int, end: int, new: str) -> bool:
    return len(new) == end - start and not isinstance(new, Whole)


def _clipped(edits: Iterable[Edit], start: int, end: int) -> Iterator[Edit]:
    """The share that a stretch of the Doc has of each edit."""
    for first, stop, new in edits:
        if start < first and stop < end:
            yield first, stop, new
        elif first == stop:
            if first == end > start or first == start == 0 < end:
                yield first, stop, new
        elif (own_first := max(first, start)) < (own_stop := min(stop, end)):
            if _is_letterwise(first, stop, new):
                yield own_first, own_stop, new[own_first - first : own_stop - first]
            else:
                yield own_first, own_stop, new if first == own_first else ""
