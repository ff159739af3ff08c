"""Tell from the start of a JSON file how its documents are laid out."""

import re
from contextlib import suppress
from enum import Enum, auto
from itertools import chain, islice
from json import JSONDecodeError

from spacy_structpred.files.fields import Record, values_of
from spacy_structpred.files.json_values import JsonStream, Parts, has_our_sentences
from spacy_structpred.files.limits import cost_of, room_for
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.formats.records.annotation import was_written_by_us
from spacy_structpred.formats.records.json_tables import rows_in
from spacy_structpred.formats.records.shapes import DETAILS
from spacy_structpred.formats.records.text_column import has_prose, named_column
from spacy_structpred.transcripts.recognisers.detection import is_recognisers_line, is_transcript
from spacy_structpred.transcripts.recognisers.makers.segments import SEGMENTS, WORDS

# The first line of an array, or of an object that is spread over lines.
_NO_JSON_LINE = re.compile(r"\s*(?:\[\s*(?:\{|$)|\{\s*$)")
_SILENCE = {"text": ""}
_JUDGED_ROWS = 100


class JsonLayout(Enum):
    LINES = auto()  # A record a line
    VALUES = auto()  # Records or arrays of them, however their lines run
    TABLE = auto()  # One object that holds the records
    TRANSCRIPT = auto()  # Or an unknown shape: the recognisers' reader says what is wrong.


def layout_of_jsonl(parts: Parts, options: ReadOptions) -> JsonLayout:
    parts = iter(parts)
    if not (first := next(parts, None)):
        return JsonLayout.LINES
    if first[1].startswith(("data:", "event:")):  # The events of a server's stream
        return JsonLayout.TRANSCRIPT
    if _NO_JSON_LINE.match(first[1]):
        return layout_of_json(chain([first], parts), options, is_named_lines=True)
    record = _next_record(_start_of(_first_line(chain([first], parts)), options))
    is_theirs = (
        record and not _is_claimed(record, options) and is_recognisers_line(values_of(record))
    )
    return JsonLayout.TRANSCRIPT if is_theirs else JsonLayout.LINES


def layout_of_json(parts: Parts, options: ReadOptions, is_named_lines: bool = False) -> JsonLayout:
    stream = _start_of(parts, options)
    is_array = stream.take("[")
    stream.peek()
    first_line, record = stream.line, _next_record(stream)
    if record is None:
        if is_array and len(stream.text) > options.max_length:
            return JsonLayout.VALUES
        is_ours = is_named_lines or has_our_sentences(stream.text)
        return JsonLayout.LINES if is_ours else JsonLayout.TRANSCRIPT
    is_one_line = not is_array and stream.line == first_line
    is_alone = not (is_array or stream.peek())
    layout = JsonLayout.LINES if is_one_line and stream.line > first_line else JsonLayout.VALUES
    if is_alone and _is_table(record, options):
        return JsonLayout.TABLE
    if _is_claimed(record, options):
        return layout
    values, is_item = values_of(record), is_array or layout is JsonLayout.LINES
    while is_item and values == _SILENCE:  # An empty text could be anyone's.
        stream.take(",")
        values = values_of(_next_record(stream) or {})
    # A recogniser's result for a whole recording may be just a text, but is then no item.
    is_theirs = not values or is_transcript([values] if is_item else values)
    is_unknown = is_alone and not named_column(record, options.text_column)
    return JsonLayout.TRANSCRIPT if is_theirs or is_unknown else layout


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


def _start_of(parts: Parts, options: ReadOptions) -> JsonStream:
    def first_parts(room: int) -> Parts:
        for part in parts:
            yield part
            if (room := room - cost_of(part[1])) < 0:
                return

    return JsonStream(first_parts(room_for(options.max_length)), options.max_length)


def _first_line(parts: Parts) -> Parts:
    for part in parts:
        yield part
        if part[1].endswith(("\n", "\r")):
            return


def _next_record(stream: JsonStream) -> Record | None:
    with suppress(JSONDecodeError, OverflowError, RecursionError):
        return stream.record()
    return None
