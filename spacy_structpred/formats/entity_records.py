"""The `ents` of a JSON Lines record."""

import warnings
from itertools import pairwise
from typing import Any

from spacy.tokens import Doc

from spacy_structpred.formats.tokenizing import without_blanks

_FIELDS = {"text", "label", "start_char", "end_char"}


def entities_in(value: Any, text: str) -> list[tuple[int, int, str]] | None:
    """None if the field is the user's own, as it also is if a Doc could not hold it."""
    if not (isinstance(value, list) and all(map(_is_entity, value))):
        return None
    given = {(int(each["start_char"]), int(each["end_char"]), each["label"]) for each in value}
    entities = sorted({(*without_blanks(text, start, end), label) for start, end, label in given})
    are_inside = all(0 <= start < end <= len(text) for start, end, _ in [*given, *entities])
    if are_inside and all(first[1] <= second[0] for first, second in pairwise(entities)):
        return entities
    warnings.warn(
        "Some records have `ents` that overlap, are empty or lie outside their text. Those "
        "records keep the field, but it is not read as annotation.",
        stacklevel=1,
    )
    return None


def _is_entity(value: Any) -> bool:
    if not (isinstance(value, dict) and value.keys() | {"text"} == _FIELDS):
        return False
    offsets = value["start_char"], value["end_char"]
    are_whole = all(type(offset) in (int, float) and offset % 1 == 0 for offset in offsets)
    return are_whole and isinstance(value["label"], str) and bool(value["label"])


def entity_records(doc: Doc) -> list[dict[str, Any]]:
    if not doc.has_annotation("ENT_IOB", require_complete=True):
        warnings.warn(
            "JSON Lines cannot say that a word has no entity annotation, so such words will be "
            "read back as outside every entity. A .spacy file keeps the difference.",
            stacklevel=1,
        )
    return [
        {"text": e.text, "label": e.label_, "start_char": e.start_char, "end_char": e.end_char}
        for e in doc.ents
    ]
