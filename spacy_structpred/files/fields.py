"""A record's fields as they were written, and which of them are ours.

We never write over a field of the user's. Ours then takes a prefix, so of all the fields that
have one name apart from their prefixes, only the longest can be ours.
"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from spacy_structpred.files.json_writing import json_of

PREFIX = "structpred_"
# Stands for `"partial": true`, which names no scheme.
UNNAMED_SCHEME = "unnamed"

_BLANKS = re.compile(r"[ \t\r\n]*")
_LINE_BREAK = re.compile(r"[\r\n]\s*")
_LONGEST_INTEGER = 600  # In digits. Python may be set to refuse longer ones.
_DECODER = json.JSONDecoder(
    parse_int=lambda digits: int(digits) if len(digits) < _LONGEST_INTEGER else float(digits)
)
_NOT_PARTIAL = {"", "0", "complete", "f", "false", "full", "n", "no", "none", "null", "off"}


class Field(NamedTuple):
    value: Any
    written: str  # As JSON on one line. Encoding `value` again would round its numbers.

    @classmethod
    def of(cls, value: Any) -> "Field":
        return cls(value, json_of(value))

    def members(self) -> "Record":
        """Those of an object."""
        return _parse_object(self.written, 0)[0]

    def items(self) -> Iterator["Field"]:
        """Those of an array."""
        position = 0  # That of the bracket or the comma before an item.
        for _ in self.value:
            item, end = _parse_field(self.written, after_blanks(self.written, position + 1))
            position = after_blanks(self.written, end)
            yield item


Record = dict[str, Field]
# A record, or why it is bad, after the number of its first line.
Numbered = tuple[int, Record | str]


def parse_record(text: str, position: int = 0) -> tuple[Record | None, int]:
    """The record at `position`, or None for another value, and where it ends."""
    position = after_blanks(text, position)
    if text.startswith("{", position):
        return _parse_object(text, position)
    field, end = _parse_field(text, position)
    return {"text": field} if isinstance(field.value, str) else None, end


def _parse_object(text: str, position: int) -> tuple[Record, int]:
    members: list[tuple[str, Field]] = []
    position = after_blanks(text, position + 1)
    while not text.startswith("}", position):
        if members:
            position = _after(",", text, position)
        _after('"', text, position)
        name, position = _DECODER.raw_decode(text, position)
        field, end = _parse_field(text, _after(":", text, after_blanks(text, position)))
        members.append((name, field))
        position = after_blanks(text, end)
    return record_of(members), position + 1


def _parse_field(text: str, start: int) -> tuple[Field, int]:
    value, end = _DECODER.raw_decode(text, start)
    written = text[start:end]
    is_spread = "\n" in written or "\r" in written
    return Field(value, _LINE_BREAK.sub("", written) if is_spread else written), end


def record_of(members: list[tuple[str, Field]]) -> Record:
    names = unique_names([name for name, _ in members])
    return {name: field for name, (_, field) in zip(names, members)}


def after_blanks(text: str, position: int) -> int:
    blanks = _BLANKS.match(text, position)
    return blanks.end() if blanks else position


def _after(mark: str, text: str, position: int) -> int:
    if not text.startswith(mark, position):
        raise json.JSONDecodeError(f"Expecting {mark!r}", text, position)
    return after_blanks(text, position + 1)


def record_text(record: Record) -> str:
    members = [f"{json_of(name)}: {field.written}" for name, field in record.items()]
    return f"{{{', '.join(members)}}}"


def values_of(record: Record) -> dict[str, Any]:
    return {name: field.value for name, field in record.items()}


def unique_names(names: list[str]) -> list[str]:
    """A name that comes again gets a number, as in `note_2`."""
    taken, counts, unique = set(names), dict.fromkeys(names, 0), []
    if len(taken) == len(names):
        return names
    for name in names:
        counts[name] += 1
        while counts[name] > 1 and f"{name}_{counts[name]}" in taken:
            counts[name] += 1
        unique.append(f"{name}_{counts[name]}" if counts[name] > 1 else name)
    return unique


def longest_name(names: Iterable[str], name: str) -> str:
    """The one of `names` that is `name` with the most prefixes, or else `name`."""
    longest = name
    for each in names:
        is_longer = PREFIX in each and each.endswith(longest)
        if is_longer and not each.removesuffix(longest).replace(PREFIX, ""):
            longest = each
    return longest


def value_of(record: Record, name: str) -> Any:
    """That of the field that may be ours."""
    field = record.get(longest_name(record, name))
    return field and field.value


def label_of(record: Record, name: str) -> str | None:
    """An `id` or a `genre` may be any JSON value. Spreadsheets have `ID`."""
    alike = (field for each, field in record.items() if each.lower() == name == "id")
    field = record.get(longest_name(record, name)) or next(alike, None)
    if field is None or field.value is None:
        return None
    return field.value if isinstance(field.value, str) else field.written


def scheme_of(record: Record) -> str | None:
    """`partial` is true or a name. Any other value is the user's own, and so is "no"."""
    value = value_of(record, "partial")
    if value is True:
        return UNNAMED_SCHEME
    return value if isinstance(value, str) and value.strip().lower() not in _NOT_PARTIAL else None
