"""What a Doc needs to be read back whole, and the fields of a record do not show."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from spacy.attrs import IDX, SENT_START
from spacy.tokens import Doc

from spacy_structpred.doc.extensions.disfluent import register_disfluency_extension
from spacy_structpred.doc.extensions.registration import register_time_extension
from spacy_structpred.doc.extensions.resolved_text import replacements_in
from spacy_structpred.doc.offset_rows import (
    DISFLUENT,
    DOUBTFUL,
    ITALIC,
    PRESETS,
    RESTORED,
    REWRITTEN,
    TIMES,
    TRAITS,
    UNSPOKEN,
)
from spacy_structpred.doc.presets import read_presets
from spacy_structpred.doc.tokenizing import span_at
from spacy_structpred.formats.records.entities import put_blocked
from spacy_structpred.formats.records.shapes import DETAILS, EXTENT, fits
from spacy_structpred.formats.records.token_rows import TokenRows
from spacy_structpred.transcripts.speaker_labels import SHOWS_NAMES

Details = dict[str, Any]

UNANNOTATED = "unannotated"
BLOCKED = "blocked"
AFTER_ANSWER = "after_answer"  # Our entities are newer than the `spans` of Prodigy.
REDUCED = "reduced"  # The record has only the fields that the user chose.
_SHOWS_NAMES = "shows_names"
_TABLES = {
    "times": (TIMES, (int, int, float, float)),
    "restored": (RESTORED, (int, int, str, str)),
    "disfluent": (DISFLUENT, (int, int, int)),
    "rewritten": (REWRITTEN, (int, int, str)),
    "italic": (ITALIC, EXTENT),
    "unspoken": (UNSPOKEN, EXTENT),
    "doubtful": (DOUBTFUL, EXTENT),
    "traits": (TRAITS, (int, int, str, str)),
}
_ROWS = {name: row for name, (_, row) in _TABLES.items()} | {UNANNOTATED: EXTENT, BLOCKED: EXTENT}
# The tokens that a parser must let start a sentence, and those that it must not.
_PRESETS = {"starts": 1, "continuations": -1}


def details_of(doc: Doc, tokens: TokenRows) -> Details:
    details: Details = {name: table.get(doc) for name, (table, _) in _TABLES.items()}
    details[UNANNOTATED], details[BLOCKED] = tokens.unannotated(), tokens.blocked()
    details[_SHOWS_NAMES] = doc.user_data.get(SHOWS_NAMES)
    details |= zip(_PRESETS, _preset_offsets(doc, tokens))
    return {name: rows for name, rows in details.items() if rows}


def _preset_offsets(doc: Doc, tokens: TokenRows) -> list[list[int]]:
    """What `read_presets` says of the tokens after the first. A parsed Doc needs no array."""
    if doc.has_annotation("DEP"):
        starts, continuations = map(set, PRESETS.get(doc) or ((), ()))
        return [tokens.offsets_among(starts), tokens.offsets_among(continuations - starts)]
    offsets, presets = doc.to_array(IDX)[1:], read_presets(doc)[1:]
    return [offsets[presets == mark].tolist() for mark in _PRESETS.values()]


def reduced_details(tokens: TokenRows, has_ents: bool) -> Details:
    """Only those without which a record's chosen fields would be misread."""
    gaps = {UNANNOTATED: tokens.unannotated(), BLOCKED: tokens.blocked()} if has_ents else {}
    return {REDUCED: True} | {name: rows for name, rows in gaps.items() if rows}


def read_details(value: dict[str, Any], text: str) -> Details:
    details: Details = {}
    for name, rows in value.items():
        if name in (_SHOWS_NAMES, AFTER_ANSWER, REDUCED):
            details[name] = rows
        elif name in _PRESETS and fits(rows, [int]):
            details[name] = list(map(int, rows))
        elif name in _ROWS and fits(rows, [_ROWS[name]]) and _are_inside(rows, text):
            # Other programs write 2.0 as 2, or 2 as 2.0.
            details[name] = sorted([kind(x) for kind, x in zip(_ROWS[name], row)] for row in rows)
        else:
            raise ValueError(f'the "{name}" in its field "{DETAILS}" do not fit its text')
    return details


def _are_inside(rows: list[Any], text: str) -> bool:
    return all(0 <= row[0] <= row[1] <= len(text) for row in rows)


def put_details(doc: Doc, details: Details) -> None:
    """Call after the clusters have been set, because that clears the tables about them."""
    for name, (table, _) in _TABLES.items():
        if name in details:
            table.set(doc, details[name])
    if BLOCKED in details:
        put_blocked(doc, details[BLOCKED])
    if details.get(_SHOWS_NAMES):
        doc.user_data[SHOWS_NAMES] = True
    if "times" in details:
        register_time_extension()
    if "disfluent" in details:
        register_disfluency_extension()
    if len(doc) and not details.keys().isdisjoint(_PRESETS):
        starts, continuations = [0, *details.get("starts", ())], details.get("continuations", [])
        if doc.has_annotation("DEP"):
            PRESETS.set(doc, [starts, continuations])
            return
        offsets, marks = doc.to_array(IDX), doc.to_array(SENT_START).view(np.int64)
        if not marks[1:].any():  # Otherwise `sentences` has said where they start.
            marks[np.isin(offsets, starts)] = 1
        marks[np.isin(offsets, continuations) & (marks == 0)] = -1
        doc.from_array([SENT_START], marks.view(np.uint64))


def leave_sentences_open(doc: Doc) -> None:
    """Without trees, `sentences` may be just paragraphs, which a parser is free to split."""
    if len(doc) and not doc.has_annotation("DEP"):
        marks = doc.to_array(SENT_START).view(np.int64).clip(0)
        doc.from_array([SENT_START], marks.view(np.uint64))


def infer_details(doc: Doc, sentences: list[Any]) -> None:
    """For a record without details, as earlier versions wrote it: its sentences show some."""
    timed = (each for each in sentences if fits([each.get("start"), each.get("end")], (float,) * 2))
    times = [[each[key] for key in ("start_char", "end_char", "start", "end")] for each in timed]
    restored = [row for sentence in sentences for row in _restored_rows(sentence)]
    inferred = {"times": times, "restored": restored}
    put_details(doc, read_details({k: rows for k, rows in inferred.items() if rows}, doc.text))
    if doc.spans:
        DOUBTFUL.set(doc, [row for sentence in sentences for row in _kept_pronouns(doc, sentence)])


def _restored_rows(sentence: dict[str, Any]) -> Iterator[list[Any]]:
    """`readable` is the text in another case, with marks after some of its words."""
    text, readable = sentence["text"], sentence.get("readable")
    if readable == text or not isinstance(readable, str):
        return
    n_added = 0
    for word in sentence["words"]:
        start, size = int(word["start_char"]), len(word["text"])
        end = start + size - int(sentence["start_char"])
        form, after = readable[end + n_added - size : end + n_added], readable[end + n_added :][:1]
        mark = "" if after.isalnum() or after == text[end : end + 1] else after
        if form.upper() != word["text"].upper():
            return
        if mark or form != word["text"]:
            yield [start, start + size, form, mark]
        n_added += len(mark)


def _kept_pronouns(doc: Doc, sentence: dict[str, Any]) -> Iterator[list[int]]:
    """Those that would be replaced now, but were not in `resolved`."""
    if not (sentence["words"] and isinstance(resolved := sentence.get("resolved"), str)):
        return
    first, last = (int(sentence["words"][i]["start_char"]) for i in (0, -1))
    shift = -first
    for start, end, _, _, name in replacements_in(span_at(doc, first, last + 1)):
        if resolved.startswith(name, start + shift):
            shift += len(name) - (end - start)
        else:
            pronoun = span_at(doc, start, start + 1)
            yield [pronoun.start_char, pronoun.end_char]
