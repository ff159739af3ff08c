# cython: boundscheck=True, wraparound=True
"""A value in a JSON file, which says where it is if it is not what a reader expects."""

cimport cython
from libc.math cimport isfinite

import re

from spacy_structpred.transcripts import clocks

# A number in quotes, perhaps with its unit, or a clock like 1:02:03 or 02:03,500.
_QUOTED_NUMBER = re.compile(r"(-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?) ?s?")
_CLOCK = re.compile(r"(?:\d+:\d\d:\d\d|\d+:\d\d(?=[.,]))(?:[.,]\d+)?")
_MOST_BITS = 1000  # Of an integer that fits a float


@cython.final
@cython.no_gc
cdef class Node:
    def __init__(self, value, key=None, Node parent=None):
        self.value, self.key, self.parent = value, key, parent

    @property
    def place(self):
        if self.parent is not None:
            return f"item {self.key} of {self.parent.place}"
        return f'"{self.key}"' if self.key else "the file"

    def with_fields(self, fields):
        """An object in the same place, which has these too."""
        return Node(self.value | fields, self.key, self.parent)

    def has(self, *keys):
        """Whether this is an object with any of these fields."""
        return self.has_any(keys)

    def get(self, *keys):
        """The first of these fields that is not null, or None."""
        return self.value_of(keys)

    def field(self, *keys):
        return self.field_of(keys)

    def first(self, *keys):
        """The first item of this list or of its field, if there is one."""
        cdef Node node = self.field_of(keys) if keys else self
        item = node.value[0] if isinstance(node.value, list) and node.value else None
        return Node(item, 1, node)

    def items(self, *keys):
        """The items of this list or of its field. A missing list has none."""
        cdef Node node = self.field_of(keys) if keys else self
        if not (node.value is None or isinstance(node.value, list)):
            raise ValueError(f"{node.place} is not a list")
        return [Node(item, number, node) for number, item in enumerate(node.value or (), 1)]

    def text(self, *keys):
        """One of these fields must be there."""
        return self.text_of(keys)

    def optional_text(self, *keys):
        return "" if self.value_of(keys) is None else self.text_of(keys)

    def name(self, *keys):
        """A speaker or a channel may also be a number."""
        return self.name_of(keys)

    def times(self, *keys, per_second=1):
        """`keys` are the fields of its start and its end, and then any other such pairs."""
        return self.seconds(self.value_of(keys[0::2]), self.value_of(keys[1::2]), per_second)

    cpdef seconds(self, start, end, double per_second=1):
        """None if a time is missing, as it is for the words that WhisperX cannot align."""
        if _is_missing(start) or _is_missing(end):
            return None
        cdef double first = self.number(start) / per_second, last = self.number(end) / per_second
        return (first, max(first, last)) if isfinite(first + last) else None

    cpdef double number(self, time):
        number = as_time(time)
        if number is None:
            raise ValueError(f"the times of {self.place} are not numbers")
        return number

    cdef bint has_any(self, tuple keys):
        if isinstance(self.value, dict):
            for key in keys:
                if key in <dict>self.value:
                    return True
        return False

    cdef value_of(self, tuple keys):
        if isinstance(self.value, dict):
            for key in keys:
                value = (<dict>self.value).get(key)
                if value is not None:
                    return value
        return None

    cdef Node field_of(self, tuple keys):
        return Node(self.value_of(keys), keys[0])

    cdef text_of(self, tuple keys):
        text = self.value_of(keys)
        if not isinstance(text, str):
            raise ValueError(f'{self.place} has no text as its "{keys[0]}"')
        return text

    cdef name_of(self, tuple keys):
        name = self.value_of(keys)
        if isinstance(name, (int, float)):
            return str(name).removesuffix(".0")
        return " ".join(name.split()) if isinstance(name, str) else ""


cpdef as_time(value):
    if type(value) is float:
        return value
    if type(value) is int:
        return None if value.bit_length() > _MOST_BITS else float(value)
    text = value.strip() if isinstance(value, str) else ""
    number = _QUOTED_NUMBER.fullmatch(text)
    if number:
        return float(number[1])
    return clocks.seconds(text) if _CLOCK.fullmatch(text) else None


cdef inline bint _is_missing(time):
    return time is None or (isinstance(time, str) and not time)
