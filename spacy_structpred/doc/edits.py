"""Turn a Doc and some edits into text. The readable and the resolved text are both made here."""

from collections.abc import Iterable
from operator import itemgetter
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span

from spacy_structpred.doc.edited_string import EditedString
from spacy_structpred.doc.offset_rows import TIMES, Rows, overlapping
from spacy_structpred.doc.origin import text_of
from spacy_structpred.storage.pickles import by_name

# `doc.text[start:end]` gives way to the string, which may have any length.
Edit = tuple[int, int, str]

_FIRST_SECOND, _LAST_SECOND = itemgetter(2), itemgetter(3)


class Replacement(NamedTuple):
    """`doc.text[start_char:end_char]` became `text`, which is at the other two offsets."""

    start_char: int
    end_char: int
    resolved_start_char: int
    resolved_end_char: int
    text: str

    def __reduce__(self) -> tuple[Any, ...]:
        return by_name(Replacement), tuple(self)


class EditedText(EditedString):
    """That of a Doc or a Span, with the Doc's offsets and times."""

    def __init__(self, source: Doc | Span, edits: Iterable[Edit]) -> None:
        self._doc, text = source.doc, text_of(source.doc)
        if isinstance(source, Span):
            super().__init__(text[source.start_char : source.end_char], edits, source.start_char)
        else:
            super().__init__(text, edits)

    @property
    def replacements(self) -> list[Replacement]:
        return [Replacement(*each, self.text[each[2] : each[3]]) for each in self.changes()]

    def time_range(self, start: int, end: int) -> tuple[float, float] | None:
        """The seconds between which `text[start:end]` was said."""
        return seconds_of(self._doc, *self.origin_of(start, end))

    def said_between(self, earliest: float, latest: float) -> tuple[int, int] | None:
        """The stretch of `text` that has all that was said between these seconds."""
        rows = overlapping(TIMES.get(self._doc), *self.origin_of(0, len(self.text)))
        said = [row for row in rows if row[2] < latest and row[3] > earliest]
        if not said:
            return None
        start, end = max(said[0][0], self.start), said[-1][1]
        while not self.can_cut(start):
            start -= 1
        return self.offset_of(start), min(self.offset_of(end), len(self.text))


def seconds_of(doc: Doc, start: int, end: int) -> tuple[float, float] | None:
    """From the start of the first timed word or cue in `doc.text[start:end]` to the last's end."""
    return seconds_in(TIMES.get(doc), start, end)


def seconds_in(times: Rows, start: int, end: int) -> tuple[float, float] | None:
    """The same, from the Doc's rows of TIMES."""
    rows = overlapping(times, start, end) if start < end else ()
    return (min(map(_FIRST_SECOND, rows)), max(map(_LAST_SECOND, rows))) if rows else None
