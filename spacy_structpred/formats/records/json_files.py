"""JSON and JSON Lines: a document to a record, unless the file is a recogniser's."""

from collections.abc import Callable, Iterable, Iterator
from itertools import dropwhile, tee
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.files.fields import Numbered
from spacy_structpred.files.json_values import JsonStream, Parts, records_in_lines
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import decoded, raw_parts, whole_lines
from spacy_structpred.formats.records.documents import record_docs
from spacy_structpred.formats.records.json_layouts import (
    JsonLayout,
    layout_of_json,
    layout_of_jsonl,
)
from spacy_structpred.formats.records.json_tables import rows_in
from spacy_structpred.formats.records.text_column import has_prose
from spacy_structpred.transcripts.recognisers.detection import is_evident_transcript
from spacy_structpred.transcripts.recognisers.reader import transcript_docs

_TEXT_OR_TABLE = (
    "the object has both a text and a list of records. "
    "Name the field of the object, or that of its records, with --text-column"
)


def read_json(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """Yield a Doc for each record, or as `read_timed_json` does if the file is a recogniser's."""
    return _read(Path(path), nlp, ReadOptions(**options), layout_of_json)


def read_jsonl(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """Yield a Doc for each line, with the annotation that it has. Other fields pass through."""
    return _read(Path(path), nlp, ReadOptions(**options), layout_of_jsonl)


def _read(
    path: Path,
    nlp: Language,
    options: ReadOptions,
    layout_of: Callable[[Parts, ReadOptions], JsonLayout],
) -> Iterator[Doc]:
    # Standard input can be read only once.
    parts, ahead = tee(dropwhile(lambda part: part[1].isspace(), raw_parts(path, options.encoding)))
    is_evident = is_evident_transcript(path, options)
    layout = JsonLayout.TRANSCRIPT if is_evident else layout_of(ahead, options)
    del ahead  # It would keep all that is read from now on.
    if layout is JsonLayout.TRANSCRIPT:
        yield from transcript_docs(whole_lines(parts, path), path, nlp, options)
        return
    text = decoded(parts, path, options.encoding)
    if layout is JsonLayout.LINES:
        records = records_in_lines(text, options.max_length)
    else:
        records = JsonStream(text, options.max_length).records()
    if layout is JsonLayout.TABLE:
        records = _rows(records, options)
    yield from record_docs(records, path, nlp, options)


def _rows(tables: Iterable[Numbered], options: ReadOptions) -> Iterator[Numbered]:
    for line, table in tables:
        if isinstance(table, str):
            yield line, table
        elif has_prose(table) and not options.text_column:
            yield line, _TEXT_OR_TABLE
        else:
            yield from ((line, row) for row in rows_in(table))
