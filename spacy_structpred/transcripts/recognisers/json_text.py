"""Parse a recogniser's file, unless it is too large to hold a document of a length that we take."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy_structpred.files.limits import MAX_LENGTH, too_long
from spacy_structpred.files.source import FormatError

# A file may cost this much for each character of the limit, which is enough for ten hours of the
# most verbose makers. The costs follow the memory and the time that reading takes.
_OVERHEAD = 10
_COST_OF_FIELD = 8  # Or of a line without one
_COST_OF_NODE = 32  # An object, a list, an item of a list or a blank line
_BLANKS_FOR_ONE = 8
_BLOCK_SIZE = 1 << 16  # In characters

_TEXT_KEYS = {"text", "word", "transcript", "content", "value", "utf8", "partial", "delta"}
_TEXT_KEYS |= {"Transcript", "Content", "punctuated_word", "pred_text"}
_WHITESPACE = re.compile(r"\s*")
# All that is not JSON in server-sent events, which is how OpenAI streams.
EVENT_FRAME = re.compile(r"^(?:data: ?\[DONE\]|data:|(?:event|id|retry|):.*)", re.M)
_START_OF_EVENTS = re.compile(r"\s*(?:data|event|):")


def affordable(lines: Iterable[tuple[int, str]], path: Path, max_length: int) -> list[str]:
    """The lines without their indentation, in blocks. Raise if they cost too much to parse."""
    room = _OVERHEAD * max(max_length, MAX_LENGTH)
    blocks = []
    for own in _in_blocks(lines):
        texts = list(map(str.strip, own))
        blocks.append(block := "\n".join(texts))
        n_blanks = sum(map(len, own)) + len(own) - len(block)
        room -= _cost(block, len(own), texts.count("")) + n_blanks // _BLANKS_FOR_ONE
        if room < 0:
            raise FormatError(path, None, too_long(max_length))
    return blocks


def _in_blocks(lines: Iterable[tuple[int, str]]) -> Iterator[list[str]]:
    """Indented JSON has too many lines to measure each by itself."""
    block, size = [], 0
    for _, line in lines:
        block.append(line)
        if (size := size + len(line) + 1) > _BLOCK_SIZE:
            yield block
            block, size = [], 0
    if block:
        yield block


def _cost(text: str, n_lines: int, n_blank_lines: int) -> int:
    n_fields, n_containers = text.count(":"), text.count("{") + text.count("[")
    n_nodes = max(n_containers, text.count(",") - n_fields) + n_blank_lines
    return len(text) - n_lines + _COST_OF_FIELD * max(n_fields, n_lines) + _COST_OF_NODE * n_nodes


def parsed(text: str, max_length: int) -> Any:
    """The one value of a file, or a list of them if they follow each other."""
    if _START_OF_EVENTS.match(text):
        text = EVENT_FRAME.sub("", text)
    values = list(_values(text))
    check_length(values, text, max_length)
    return values[0] if len(values) == 1 else values


def check_length(value: Any, text: str, max_length: int) -> None:
    """The tokenizer checks exactly, but only after all the work of reading."""
    limit = max(max_length, MAX_LENGTH)
    if len(text) > limit and text_length(value) > limit:
        raise ValueError(too_long(max_length))


def text_length(value: Any) -> int:
    """About that of the transcript in it. The fields of an object may repeat the same text."""
    if isinstance(value, list):
        return sum(map(text_length, value))
    length = 0
    for key, field in value.items() if isinstance(value, dict) else ():
        if isinstance(field, list | dict):
            length = max(length, text_length(field))
        elif key in _TEXT_KEYS and isinstance(field, str):
            length = max(length, len(field))
    return length


def _values(text: str) -> Iterator[Any]:
    decoder, position = json.JSONDecoder(), 0
    while (blank := _WHITESPACE.match(text, position)) and blank.end() < len(text):
        value, position = decoder.raw_decode(text, blank.end())
        yield value
