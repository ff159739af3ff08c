"""When the words of a transcript were spoken."""

from spacy.tokens import Span

from spacy_structpred.doc.edits import seconds_of
from spacy_structpred.doc.extensions.registration import register_getter


def register_time_extension() -> None:
    register_getter(Span, "time_range", time_range)


def time_range(span: Span) -> tuple[float, float] | None:
    return seconds_of(span.doc, span.start_char, span.end_char) if len(span) else None
