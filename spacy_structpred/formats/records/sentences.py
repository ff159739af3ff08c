"""Write the `sentences` of a record."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

from spacy.tokens import Doc, Span

from spacy_structpred.doc.edits import seconds_in
from spacy_structpred.doc.extensions.readable import readable_parts
from spacy_structpred.doc.extensions.resolved_text import resolved_texts
from spacy_structpred.doc.keys import SPEAKERS
from spacy_structpred.doc.offset_rows import TIMES
from spacy_structpred.doc.origin import text_of
from spacy_structpred.doc.span_groups import get_spans
from spacy_structpred.formats.records.chosen_fields import ChosenFields
from spacy_structpred.formats.records.token_rows import TokenRows, WordFields

_TIMES = ("start", "end")
_word_fields = cache(WordFields)


def sentences_of(doc: Doc) -> Iterable[Span] | None:
    """A Doc that has tags but no boundaries is one sentence."""
    if doc.has_annotation("SENT_START"):
        return doc.sents
    return [doc[:]] if any(map(doc.has_annotation, ("TAG", "POS", "LEMMA"))) else None


def sentences_json(
    doc: Doc, sentences: Iterable[Span], rows: TokenRows, chosen: ChosenFields
) -> list[bytes]:
    """As JSON, in parts."""
    text, spans = text_of(doc), rows.trimmed(sentences)
    extents = [(span.start_char, span.end_char) for span in spans]
    times = TIMES.get(doc) if any(name in chosen.of_sentence for name in _TIMES) else ()
    seconds = [seconds_in(times, *each) or (None, None) for each in extents] if times else []
    makers: dict[str, Callable[[], Sequence[Any]]] = {
        "text": lambda: [text[start:end] for start, end in extents],
        "readable": lambda: readable_parts(doc, extents),
        "resolved": lambda: resolved_texts(doc, spans),
        "speaker": lambda: _speakers(doc, spans),
        "start": lambda: [start for start, _ in seconds],
        "end": lambda: [end for _, end in seconds],
        "start_char": lambda: [start for start, _ in extents],
        "end_char": lambda: [end for _, end in extents],
    }
    columns = {name: makers[name]() for name in chosen.of_sentence if times or name not in _TIMES}
    return rows.sentences_json(spans, columns, _word_fields(chosen.of_word))


def _speakers(doc: Doc, sentences: list[Span]) -> list[str | None]:
    """The name of the turn in which each starts."""
    if not (turns := list(get_spans(doc, SPEAKERS))):
        return [None] * len(sentences)
    starts = [turn.start for turn in turns]
    places = ((bisect_right(starts, each.start), each.start) for each in sentences)
    return [turns[n - 1].label_ if n and first < turns[n - 1].end else None for n, first in places]
