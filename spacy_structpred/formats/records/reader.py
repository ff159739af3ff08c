"""JSON and JSON Lines: a document to a record, unless the file is a recogniser's."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import copy
from enum import Enum, auto
from functools import partial
from itertools import islice
from json import JSONDecodeError
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.files.fields import Numbered, Record, values_of
from spacy_structpred.files.json_values import JsonStream, has_our_sentences, records_in_lines
from spacy_structpred.files.limits import cost_of, room_for, sample
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import (
    LINE_ENDS,
    Line,
    decoded,
    raw_parts,
    rereadable,
    whole_lines,
)
from spacy_structpred.formats.pending import Pending, docs_of
from spacy_structpred.formats.records.annotation import was_written_by_us
from spacy_structpred.formats.records.documents import pending_records
from spacy_structpred.formats.records.json_tables import rows_in
from spacy_structpred.formats.records.shapes import DETAILS
from spacy_structpred.formats.records.text_column import has_prose, named_column
from spacy_structpred.transcripts.recognisers.detection import (
    is_evident_transcript,
    is_recognisers_line,
    is_transcript,
)
from spacy_structpred.transcripts.recognisers.makers.timed_nodes import SEGMENTS, WORDS
from spacy_structpred.transcripts.recognisers.node import Node
from spacy_structpred.transcripts.recognisers.reader import transcript_docs

# The first line of an array, or of an object that is spread over lines.
_NO_JSON_LINE = re.compile(r"\s*(?:\[\s*(?:\{|$)|\{\s*$)")
_SILENCE = {"text": ""}
_JUDGED_ROWS = 100
_TEXT_OR_TABLE = (
    "the object has both a text and a list of records. "
    "Name the field of the object, or that of its records, with --text-column"
)


class _Layout(Enum):
    LINES = auto()  # A record a line
    VALUES = auto()  # Records or arrays of them, however their lines run
    TABLE = auto()  # One object that holds the records
    TRANSCRIPT = auto()  # Or an unknown shape: the recognisers' reader says what is wrong.


def read_json(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """Yield a Doc for each record, or as `read_timed_json` does if the file is a recogniser's."""
    chosen = ReadOptions(**options)
    return docs_of(find_in_json(Path(path), chosen), nlp, chosen)


def read_jsonl(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """Yield a Doc for each line, with the annotation that it has. Other fields pass through."""
    chosen = ReadOptions(**options)
    return docs_of(find_in_jsonl(Path(path), chosen), nlp, chosen)


def find_in_json(path: Path, options: ReadOptions) -> Iterator[Pending]:
    return _find(path, options, _layout_of_json)


def find_in_jsonl(path: Path, options: ReadOptions) -> Iterator[Pending]:
    return _find(path, options, _layout_of_jsonl)


def _find(
    path: Path,
    options: ReadOptions,
    layout_of: Callable[[Iterator[Line], ReadOptions], _Layout | Node],
) -> Iterator[Pending]:
    parts = rereadable(raw_parts(path, options.encoding))
    is_evident = is_evident_transcript(path, options)
    layout = _Layout.TRANSCRIPT if is_evident else layout_of(parts, options)
    known: list[Node] = []
    if isinstance(layout, Node):
        known, layout = [layout], _Layout.TRANSCRIPT
    if layout is _Layout.TRANSCRIPT:
        yield Pending(partial(transcript_docs, whole_lines(parts, path), path, known=known), None)
        return
    text = decoded(parts, path, options.encoding)
    if layout is _Layout.LINES:
        records = records_in_lines(text, options.max_length)
    else:
        records = JsonStream(text, options.max_length).records()
    if layout is _Layout.TABLE:
        records = _rows(records, options)
    yield from pending_records(records, path, options)


def _rows(tables: Iterable[Numbered], options: ReadOptions) -> Iterator[Numbered]:
    for line, table in tables:
        if isinstance(table, str):
            yield line, table
        elif has_prose(table) and not options.text_column:
            yield line, _TEXT_OR_TABLE
        else:
            yield from ((line, row) for row in rows_in(table))


def _layout_of_jsonl(parts: Iterator[Line], options: ReadOptions) -> _Layout | Node:
    if not (first := next(copy(parts), None)):
        return _Layout.LINES
    if first[1].startswith(("data:", "event:")):  # The events of a server's stream
        return _Layout.TRANSCRIPT
    if _NO_JSON_LINE.match(first[1]):
        return _layout_of_json(parts, options, is_named_lines=True)
    record = _next_record(_start_of(_first_line(copy(parts)), options))
    is_theirs = (
        record and not _is_claimed(record, options) and is_recognisers_line(values_of(record))
    )
    return _Layout.TRANSCRIPT if is_theirs else _Layout.LINES


def _layout_of_json(
    parts: Iterator[Line], options: ReadOptions, is_named_lines: bool = False
) -> _Layout | Node:
    """A transcript that had to be parsed whole is returned in place of its layout."""
    stream = _start_of(ahead := copy(parts), options)
    is_array = stream.take("[")
    is_object = stream.peek() == "{"
    first_line, record = stream.line, _next_record(stream)
    if record is None:
        if is_array and len(stream.text) > options.max_length:
            return _Layout.VALUES
        is_ours = is_named_lines or has_our_sentences(stream.text)
        return _Layout.LINES if is_ours else _Layout.TRANSCRIPT
    is_one_line = not is_array and stream.line == first_line
    is_alone = not (is_array or stream.peek())
    layout = _Layout.LINES if is_one_line and stream.line > first_line else _Layout.VALUES
    if is_alone and _is_table(record, options):
        return _Layout.TABLE
    if _is_claimed(record, options):
        return layout
    values, is_item = values_of(record), is_array or layout is _Layout.LINES
    while is_item and values == _SILENCE:  # An empty text could be anyone's.
        stream.take(",")
        values = values_of(_next_record(stream) or {})
    # A recogniser's result for a whole recording may be just a text, but is then no item.
    is_theirs = not values or is_transcript([values] if is_item else values)
    is_unknown = is_alone and not named_column(record, options.text_column)
    if not (is_theirs or is_unknown):
        return layout
    is_whole = is_alone and is_object and next(ahead, None) is None
    has_repeats = any(f"{name}_2" in values for name in values)  # As `unique_names` marks them
    return Node(values) if is_whole and not has_repeats else _Layout.TRANSCRIPT


def _is_table(record: Record, options: ReadOptions) -> bool:
    values, column = values_of(record), named_column(record, options.text_column)
    if column and not isinstance(values[column], list | dict):
        return False
    is_named = column or options.text_column
    if not is_named and (is_transcript(values) or values.keys() & {*SEGMENTS, *WORDS}):
        return False
    rows = list(islice(rows_in(record), _JUDGED_ROWS))
    if is_named or not rows:
        return bool(rows)
    has_texts = any(named_column(row, None) or has_prose(row) for row in rows)
    return has_texts and not is_transcript([values_of(rows[0])])


def _is_claimed(record: Record, options: ReadOptions) -> bool:
    """By --text-column, or as our own output."""
    column = options.text_column or ""
    # In a NeMo manifest, the option chooses among the recognisers.
    is_nemos = column.startswith("pred_text") and is_recognisers_line(values_of(record))
    is_named = column and not is_nemos and named_column(record, column)
    return bool(is_named) or DETAILS in record or was_written_by_us(record)


def _start_of(parts: Iterator[Line], options: ReadOptions) -> JsonStream:
    start = sample(parts, lambda part: cost_of(part[1]), room_for(options.max_length))
    return JsonStream(start, options.max_length)


def _first_line(parts: Iterator[Line]) -> Iterator[Line]:
    for part in parts:
        yield part
        if part[1].endswith(LINE_ENDS):
            return


def _next_record(stream: JsonStream) -> Record | None:
    with suppress(JSONDecodeError, OverflowError, RecursionError):
        return stream.record()
    return None
