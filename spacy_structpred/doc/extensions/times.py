"""When the words of a transcript were spoken."""

from bisect import bisect_left, bisect_right

from spacy.tokens import Span

from spacy_structpred.doc.extensions.registration import register_getter
from spacy_structpred.doc.offset_rows import TIMES


def register_time_extension() -> None:
    register_getter(Span, "time_range", time_range)


def time_range(span: Span) -> tuple[float, float] | None:
    """Seconds from the start of its first timed word or cue to the end of its last."""
    rows = TIMES.get(span.doc)
    first = bisect_right(rows, span.start_char, key=lambda row: row[1])
    rows = rows[first : bisect_left(rows, span.end_char, key=lambda row: row[0])]
    if not (rows and len(span)):
        return None
    return min(row[2] for row in rows), max(row[3] for row in rows)
