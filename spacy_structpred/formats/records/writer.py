"""Write JSON Lines: a document a line, with its annotation at character offsets."""

import json
from collections.abc import Callable, Iterable
from typing import Any, TextIO

from spacy.tokens import Doc

from spacy_structpred.doc.keys import DOC_ID, GENRE, PARTIAL, RECORD
from spacy_structpred.doc.multiwords import multiword_records
from spacy_structpred.files.fields import (
    PREFIX,
    UNNAMED_SCHEME,
    Field,
    Record,
    label_of,
    longest_name,
    parse_record,
    record_parts,
    scheme_of,
    value_of,
)
from spacy_structpred.formats.records.chosen_fields import (
    ChosenFields,
    FieldNames,
    chosen_fields,
    field_names,
)
from spacy_structpred.formats.records.details import AFTER_ANSWER, details_of, reduced_details
from spacy_structpred.formats.records.entities import entity_records, has_answer, has_entities
from spacy_structpred.formats.records.offsets import cluster_records, quote_records, turn_records
from spacy_structpred.formats.records.shapes import DETAILS, SHAPES, SPANS, fits
from spacy_structpred.formats.records.words import has_sentences, sentence_records


def write_jsonl(docs: Iterable[Doc], file: TextIO, fields: FieldNames = None) -> None:
    """With `fields`, write only those of ours, beside the text and the fields that were read."""
    names = None if fields is None else field_names(fields)
    join_jsonl((render_jsonl(doc, names) for doc in docs), file)


def render_jsonl(doc: Doc, fields: FieldNames = None) -> list[str]:
    """The Doc's line. It is in parts, since joining those of a book would double its memory."""
    record = _labelled_record(doc)
    for name, value in _annotation(doc, record, chosen_fields(fields)).items():
        if value is not None or _looks_like_annotation(record, name):
            _add(record, name, value)
    return [*record_parts(record), "\n"]


def join_jsonl(lines: Iterable[list[str]], file: TextIO) -> None:
    for parts in lines:
        file.writelines(parts)


def _labelled_record(doc: Doc) -> Record:
    """The fields that the Doc was read with, and its id, its genre and its scheme."""
    record = parse_record(doc.user_data.get(RECORD, "{}"))[0] or {}
    if (scheme := doc.user_data.get(PARTIAL) or None) != scheme_of(record):
        _add(record, "partial", True if scheme == UNNAMED_SCHEME else scheme)
    for name, key in (("id", DOC_ID), ("genre", GENRE)):
        if key in doc.user_data and str(doc.user_data[key]) != label_of(record, name):
            _add(record, name, doc.user_data[key])
    return {name: record[name] for name in ("id", "genre") if name in record} | record


def _annotation(doc: Doc, record: Record, chosen: ChosenFields) -> dict[str, Any]:
    """None for what the Doc does not have."""
    text, is_parsed = doc.text, has_sentences(doc)
    nothing: list[Any] | None = [] if is_parsed else None
    makers: dict[str, Callable[[], Any]] = {
        "sentences": lambda: sentence_records(doc, text, chosen) if is_parsed else None,
        "multiword_tokens": lambda: (is_parsed and multiword_records(doc)) or None,
        "speakers": lambda: turn_records(doc) or None,
        "clusters": lambda: cluster_records(doc) or nothing,
        "quotes": lambda: list(quote_records(doc)) or nothing,
        "ents": lambda: entity_records(doc) if has_entities(doc) else None,
    }
    values = {name: makers[name]() for name in chosen.of_record}
    has_ents = values.get("ents") is not None
    details = reduced_details(doc, has_ents) if chosen.is_reduced else details_of(doc)
    if has_ents and has_answer(record):
        details[AFTER_ANSWER] = True
    return {"text": text, **values, DETAILS: details or None}


def _looks_like_annotation(record: Record, name: str) -> bool:
    """Unless we add a null, such a field of the user's would be read back as ours."""
    value = value_of(record, name)
    return bool(value) and (fits(value, SHAPES[name]) or (name == "ents" and fits(value, SPANS)))


def _add(record: Record, name: str, value: Any) -> None:
    """At the end, and with a prefix if the name is taken by another value."""
    name, field = longest_name(record, name), Field.of(value)
    if name in record and json.dumps(record[name].value, ensure_ascii=False) != field.written:
        name = PREFIX + name
    record.pop(name, None)
    record[name] = field
