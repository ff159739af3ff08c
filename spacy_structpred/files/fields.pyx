"""A record's fields as they were written, and which of them are ours.

We never write over a field of the user's. Ours then takes a prefix, so of all the fields that
have one name apart from their prefixes, only the longest can be ours.
"""

import json
import re
from collections import namedtuple

from spacy_structpred.files.json_writing import json_of

PREFIX = "structpred_"
# Stands for `"partial": true`, which names no scheme.
UNNAMED_SCHEME = "unnamed"

cdef enum:
    LONGEST_INTEGER = 600  # In digits. Python may be set to refuse longer ones.

cdef str prefix = PREFIX
cdef object LINE_BREAK = re.compile(r"[\r\n]\s*")
cdef object scan_value = json.JSONDecoder(
    parse_int=lambda digits: int(digits) if len(digits) < LONGEST_INTEGER else float(digits)
).scan_once
cdef set NOT_PARTIAL = {"", "0", "complete", "f", "false", "full", "n", "no", "none", "null", "off"}


class Field(namedtuple("Field", ["value", "written"])):
    """`written` is JSON on one line. Encoding `value` again would round its numbers."""

    __slots__ = ()

    @classmethod
    def of(cls, value):
        return cls(value, json_of(value))

    def members(self):
        """Those of an object."""
        return parse_object(self.written, 0)[0]

    def items(self):
        """Those of an array."""
        position = 0  # That of the bracket or the comma before an item.
        for _ in self.value:
            item, end = parse_field(self.written, after_blanks(self.written, position + 1))
            position = after_blanks(self.written, end)
            yield item


Record = dict[str, Field]
# A record, or why it is bad, after the number of its first line.
Numbered = tuple[int, Record | str]


def parse_record(str text not None, Py_ssize_t position=0):
    """The record at `position`, or None for another value, and where it ends."""
    position = after_blanks(text, position)
    if has_mark("{", text, position):
        return parse_object(text, position)
    field, end = parse_field(text, position)
    return {"text": field} if isinstance(field.value, str) else None, end


cdef tuple parse_object(str text, Py_ssize_t position):
    cdef list members = []
    position = after_blanks(text, position + 1)
    while not has_mark("}", text, position):
        if members:
            position = after(",", text, position)
        after('"', text, position)
        name, position = scan_value(text, position)
        field, end = parse_field(text, after(":", text, after_blanks(text, position)))
        members.append((name, field))
        position = after_blanks(text, end)
    return record_of(members), position + 1


cdef tuple parse_field(str text, Py_ssize_t start):
    cdef Py_ssize_t end
    try:
        value, end = scan_value(text, start)
    except StopIteration as stop:
        raise json.JSONDecodeError("Expecting value", text, stop.value) from None
    written = text[start:end]
    if not isinstance(value, str) and ("\n" in written or "\r" in written):
        written = LINE_BREAK.sub("", written)
    return Field(value, written), end


cpdef dict record_of(list members):
    cdef dict record = dict(members)
    if len(record) == len(members):
        return record
    names = unique_names([name for name, _ in members])
    return {name: field for name, (_, field) in zip(names, members)}


cpdef Py_ssize_t after_blanks(str text, Py_ssize_t position) except? -1:
    while 0 <= position < len(text) and text[position] in " \t\r\n":
        position += 1
    return min(position, len(text))


cdef bint has_mark(Py_UCS4 mark, str text, Py_ssize_t position) except -1:
    return 0 <= position < len(text) and text[position] == mark


cdef Py_ssize_t after(Py_UCS4 mark, str text, Py_ssize_t position) except -1:
    if not has_mark(mark, text, position):
        raise json.JSONDecodeError(f"Expecting {mark!r}", text, position)
    return after_blanks(text, position + 1)


def record_text(record):
    members = [f"{json_of(name)}: {field.written}" for name, field in record.items()]
    return "{" + ", ".join(members) + "}"


def values_of(record):
    return {name: field.value for name, field in record.items()}


def unique_names(names):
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


cpdef str longest_name(names, str name):
    """The one of `names` that is `name` with the most prefixes, or else `name`."""
    cdef str longest = name, each
    for each in names:
        is_longer = len(each) > len(prefix) and prefix in each and each.endswith(longest)
        if is_longer and not each.removesuffix(longest).replace(prefix, ""):
            longest = each
    return longest


cpdef value_of(record, str name):
    """That of the field that may be ours."""
    field = record.get(longest_name(record, name))
    return None if field is None else field.value


def label_of(record, str name):
    """An `id` or a `genre` may be any JSON value. Spreadsheets have `ID`."""
    field = record.get(longest_name(record, name))
    if field is None and name == "id":
        field = next((field for each, field in record.items() if each.lower() == "id"), None)
    if field is None or field.value is None:
        return None
    return field.value if isinstance(field.value, str) else field.written


def scheme_of(record):
    """`partial` is true or a name. Any other value is the user's own, and so is "no"."""
    value = value_of(record, "partial")
    if value is True:
        return UNNAMED_SCHEME
    return value if isinstance(value, str) and value.strip().lower() not in NOT_PARTIAL else None
