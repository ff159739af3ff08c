"""The records of a JSON file, one at a time, however its lines run."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from spacy_structpred.files.fields import Numbered, Record, after_blanks, parse_record
from spacy_structpred.files.limits import cost_of, room_for, too_long
from spacy_structpred.files.source import LINE_ENDS, Line

_OUR_SENTENCES = re.compile(r'sentences":\s*\[\s*\{\s*"text":')
_LONGEST_LITERAL = len("-Infinity")
# A long object most often ends with its line, and each try before that is wasted.
_GROWTH_IN_LINE = 32
_NO_OBJECT = 'expected an object, such as {"text": "Hello."}'


def has_our_sentences(text: str) -> bool:
    return bool(_OUR_SENTENCES.search(text))


def records_in_lines(parts: Iterable[Line], max_length: int) -> Iterator[Numbered]:
    """A bad line costs no other."""
    held: list[str] = []
    size, room = 0, room_for(max_length)
    for number, part in parts:
        if size <= room:
            held.append(part)
            size += cost_of(part)
            if size > room == room_for(max_length):
                pairs = map("".join, pairwise(held))
                room = room_for(max_length, is_annotated=any(map(has_our_sentences, pairs)))
            if size > room:
                held.clear()
                yield number, too_long(max_length)
        if part.endswith(LINE_ENDS):
            yield from _record_in_line(number, held)
            size, room = 0, room_for(max_length)
    if held:
        yield from _record_in_line(number, held)


def _record_in_line(number: int, parts: list[str]) -> Iterator[Numbered]:
    line = "".join(parts).lstrip("\ufeff")  # Files joined with `cat` have marks in the middle.
    parts.clear()
    if not line or line.isspace():
        return
    try:
        record, end = parse_record(line)
        if line[end:].strip():
            raise json.JSONDecodeError("Extra data", line, after_blanks(line, end))
    except json.JSONDecodeError as error:
        yield number, f"not JSON ({error.msg} at column {min(error.pos + 1, len(line))})"
    except RecursionError as error:
        yield number, str(error)
    else:
        yield number, _NO_OBJECT if record is None else record


class JsonStream:
    """Objects and arrays of objects that follow each other. Only one object is held at a time."""

    def __init__(self, parts: Iterable[Line], max_length: int) -> None:
        self._parts, self._max_length = iter(parts), max_length
        self.text, self._position = "", 0
        self.line = 0  # That of the position.

    def records(self) -> Iterator[Numbered]:
        """After bad JSON, there is no telling where the next record starts."""
        try:
            while self.peek():
                yield from self._array() if self.take("[") else [self._numbered()]
        except json.JSONDecodeError as error:
            self._move_to(error.pos)
            yield self.line, f"not JSON ({error.msg}), so the rest of the file is not read"
        except (OverflowError, RecursionError) as error:
            yield self.line, f"{error}. The rest of the file is not read"

    def peek(self) -> str:
        """The next character that is not whitespace, or nothing at the end."""
        self._move_to(after_blanks(self.text, self._position))
        while self._position == len(self.text) and self._read(1):
            self._move_to(after_blanks(self.text, 0))
        return self.text[self._position : self._position + 1]

    def take(self, mark: str) -> bool:
        is_next = self.peek() == mark
        self._position += is_next
        return is_next

    def record(self) -> Record | None:
        """Each try has at least twice the text of the one before, so the time stays linear."""
        while True:
            try:
                record, end = parse_record(self.text, self._position)
            except json.JSONDecodeError as error:
                is_at_end = error.pos + _LONGEST_LITERAL >= len(self.text)
                if not (is_at_end or error.msg.startswith("Unterminated")):
                    raise
                begun = self.text[self._position :]
                room = room_for(self._max_length, has_our_sentences(begun)) - cost_of(begun)
                if room < 0:
                    raise OverflowError(too_long(self._max_length)) from None
                least = min(len(begun), room + self._max_length) + 1
                if not self._read(least, min(_GROWTH_IN_LINE * len(begun), room)):
                    raise
            else:
                self._move_to(end)
                return record

    def _array(self) -> Iterator[Numbered]:
        while not self.take("]"):
            yield self._numbered()
            if not self.take(",") and self.peek() != "]":
                raise json.JSONDecodeError("Expecting ',' or ']'", self.text, self._position)

    def _numbered(self) -> Numbered:
        self.peek()
        line, record = self.line, self.record()
        return line, _NO_OBJECT if record is None else record

    def _move_to(self, position: int) -> None:
        self.line += self.text.count("\n", self._position, position)
        self._position = position

    def _read(self, least: int, most_in_line: int = 0) -> bool:
        """Add so many characters, if there are any more, and forget what has been taken."""
        added, size = [], 0
        for number, part in self._parts:
            self.line = self.line or number
            added.append(part.lstrip("\ufeff") if not self.text else part)
            size += len(part)
            if size >= least and (size >= most_in_line or part.endswith(LINE_ENDS)):
                break
        if added:
            self.text, self._position = "".join([self.text[self._position :], *added]), 0
        return bool(added)
