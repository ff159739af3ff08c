"""Write JSON Lines: a document a line, with its annotation at character offsets."""

import json
from collections.abc import Callable, Iterable
from typing import Any, TextIO

from spacy.tokens import Doc

from spacy_structpred.doc.keys import DOC_ID, GENRE, PARTIAL, RECORD
from spacy_structpred.doc.multiwords import multiword_records
from spacy_structpred.doc.origin import text_of
from spacy_structpred.files.fields import (
    PREFIX,
    UNNAMED_SCHEME,
    Field,
    Record,
    label_of,
    longest_name,
    parse_record,
    record_text,
    scheme_of,
    value_of,
)
from spacy_structpred.files.json_writing import utf8_json_of
from spacy_structpred.formats.records.chosen_fields import (
    ChosenFields,
    FieldNames,
    chosen_fields,
    field_names,
)
from spacy_structpred.formats.records.details import AFTER_ANSWER, details_of, reduced_details
from spacy_structpred.formats.records.entities import has_answer
from spacy_structpred.formats.records.offsets import cluster_records, quote_records, turn_records
from spacy_structpred.formats.records.sentences import sentences_json, sentences_of
from spacy_structpred.formats.records.shapes import DETAILS, SHAPES, SPANS, fits
from spacy_structpred.formats.records.token_rows import TokenRows

_UTF8 = ("utf-8", "surrogatepass")  # Whether half a pair is an error is for the file to say.
_SHORT_LINE = 1 << 16  # In bytes. It is written at once.


def write_jsonl(docs: Iterable[Doc], file: TextIO, fields: FieldNames = None) -> None:
    """With `fields`, write only those of ours, beside the text and the fields that were read."""
    names = None if fields is None else field_names(fields)
    join_jsonl((render_jsonl(doc, names) for doc in docs), file)


def render_jsonl(doc: Doc, fields: FieldNames = None) -> list[bytes]:
    """The Doc's line, in parts and in UTF-8. As one string, a book's would take far more memory."""
    chosen = chosen_fields(fields)
    record = _labelled_record(doc, has_clusters="clusters" in chosen.of_record)
    ours = []
    for name, parts in _annotation(doc, record, chosen).items():
        if parts or _looks_like_annotation(record, name):
            parts = parts or [b"null"]
            ours += [f', "{_clear_name(record, name, parts)}": '.encode(), *parts]
    if not record:
        ours[0] = ours[0].removeprefix(b", ")
    return [record_text(record).removesuffix("}").encode(*_UTF8), *ours, b"}\n"]


def join_jsonl(lines: Iterable[list[bytes]], file: TextIO) -> None:
    for parts in lines:
        if sum(map(len, parts)) < _SHORT_LINE:
            parts = [b"".join(parts)]
        for part in parts:
            file.write(part.decode(*_UTF8))


def _labelled_record(doc: Doc, has_clusters: bool) -> Record:
    """The fields that the Doc was read with, and its id, its genre and its clusters' scheme."""
    record = parse_record(doc.user_data.get(RECORD, "{}"))[0] or {}
    if has_clusters and (scheme := doc.user_data.get(PARTIAL) or None) != scheme_of(record):
        _add(record, "partial", True if scheme == UNNAMED_SCHEME else scheme)
    for name, key in (("id", DOC_ID), ("genre", GENRE)):
        if key in doc.user_data and str(doc.user_data[key]) != label_of(record, name):
            _add(record, name, doc.user_data[key])
    return {name: record[name] for name in ("id", "genre") if name in record} | record


def _annotation(doc: Doc, record: Record, chosen: ChosenFields) -> dict[str, list[bytes]]:
    """Each field as JSON in parts, with none for what the Doc does not have."""
    text, tokens, sentences = text_of(doc), TokenRows(doc), sentences_of(doc)
    nothing: list[Any] | None = None if sentences is None else []
    has_ents = "ents" in chosen.of_record and tokens.has_entities()
    makers: dict[str, Callable[[], list[bytes]]] = {
        "sentences": lambda: sentences_json(doc, sentences, tokens, chosen) if sentences else [],
        "multiword_tokens": lambda: _json((sentences and multiword_records(doc)) or None),
        "speakers": lambda: _json(turn_records(doc) or None),
        "clusters": lambda: _json(cluster_records(doc) or nothing),
        "quotes": lambda: _json(quote_records(doc) or nothing),
        "ents": lambda: _json(tokens.entities(text) if has_ents else None),
    }
    written = {name: makers[name]() for name in chosen.of_record}
    details = reduced_details(tokens, has_ents) if chosen.is_reduced else details_of(doc, tokens)
    if has_ents and has_answer(record):
        details[AFTER_ANSWER] = True
    return {"text": _json(text), **written, DETAILS: _json(details or None)}


def _json(value: Any) -> list[bytes]:
    return [] if value is None else [utf8_json_of(value)]


def _looks_like_annotation(record: Record, name: str) -> bool:
    """Unless we add a null, such a field of the user's would be read back as ours."""
    value = value_of(record, name)
    return bool(value) and (fits(value, SHAPES[name]) or (name == "ents" and fits(value, SPANS)))


def _add(record: Record, name: str, value: Any) -> None:
    record[_clear_name(record, name, [utf8_json_of(value)])] = Field.of(value)


def _clear_name(record: Record, name: str, parts: list[bytes]) -> str:
    """A free name for this JSON. An equal field makes way, and another forces a prefix."""
    name = longest_name(record, name)
    if name in record:
        if json.dumps(record[name].value, ensure_ascii=False).encode(*_UTF8) != b"".join(parts):
            return PREFIX + name
        del record[name]
    return name
