"""Write JSON Lines: a document a line, with its annotation at character offsets."""

import json
from collections.abc import Iterable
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
from spacy_structpred.formats.records.details import AFTER_ANSWER, details_of
from spacy_structpred.formats.records.entities import entity_records, has_answer, has_entities
from spacy_structpred.formats.records.offsets import cluster_records, quote_records, turn_records
from spacy_structpred.formats.records.shapes import DETAILS, SHAPES, SPANS, fits
from spacy_structpred.formats.records.words import sentence_records


def write_jsonl(docs: Iterable[Doc], file: TextIO) -> None:
    for doc in docs:
        record = _labelled_record(doc)
        for name, value in _annotation(doc, record).items():
            if value is not None or _looks_like_annotation(record, name):
                _add(record, name, value)
        file.writelines([*record_parts(record), "\n"])


def _labelled_record(doc: Doc) -> Record:
    """The fields that the Doc was read with, and its id, its genre and its scheme."""
    record = parse_record(doc.user_data.get(RECORD, "{}"))[0] or {}
    if (scheme := doc.user_data.get(PARTIAL) or None) != scheme_of(record):
        _add(record, "partial", True if scheme == UNNAMED_SCHEME else scheme)
    for name, key in (("id", DOC_ID), ("genre", GENRE)):
        if key in doc.user_data and str(doc.user_data[key]) != label_of(record, name):
            _add(record, name, doc.user_data[key])
    return {name: record[name] for name in ("id", "genre") if name in record} | record


def _annotation(doc: Doc, record: Record) -> dict[str, Any]:
    """None for what the Doc does not have."""
    text = doc.text
    sentences = sentence_records(doc, text)
    nothing: list[Any] | None = None if sentences is None else []
    entities, details = entity_records(doc) if has_entities(doc) else None, details_of(doc)
    if entities is not None and has_answer(record):
        details[AFTER_ANSWER] = True
    return {
        "text": text,
        "sentences": sentences,
        "multiword_tokens": (sentences and multiword_records(doc)) or None,
        "speakers": turn_records(doc) or None,
        "clusters": cluster_records(doc) or nothing,
        "quotes": list(quote_records(doc)) or nothing,
        "ents": entities,
        DETAILS: details or None,
    }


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
