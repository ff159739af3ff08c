"""Tell a recogniser's JSON from a user's records, by the first value of the file."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import raw_parts
from spacy_structpred.transcripts.recognisers.failures import error_in, failure_of
from spacy_structpred.transcripts.recognisers.makers import nemo, vosk
from spacy_structpred.transcripts.recognisers.makers.timed_nodes import (
    SEGMENTS,
    SPEAKER,
    TEXT,
    WORDS,
)
from spacy_structpred.transcripts.recognisers.node import Node, as_time
from spacy_structpred.transcripts.recognisers.results import maker_of, maker_of_stream

_LISTS = (*SEGMENTS, *WORDS, "alternatives", "speakers")
_RESULT_FIELDS = {"text", "usage", "logprobs", "language", "duration", "task", "x_groq"}
_ERROR_FIELDS = {"error", "code", "type", "message", "reason", "description", "variant", "Message"}
_ERROR_FIELDS |= {"err_code", "err_msg", "error_code", "request_id", "event_id", "code_description"}
_SEGMENT_FIELDS = {*TEXT, *SPEAKER, *WORDS, *vosk.FINAL}
_SEGMENT_FIELDS |= {"duration", "timestamp", "id", "channel", "language", "type"}
_SEGMENT_FIELDS |= {"confidence", "conf", "score", "probability", "compression_ratio"}
_SEGMENT_FIELDS |= {"seek", "tokens", "temperature", "avg_logprob", "no_speech_prob"}
_TIME_FIELD = re.compile(
    r"(?:start|begin|offset|end)(?:_?(?:time|ms|s|secs?|seconds))?|from|to", re.I
)
_LATEST_TIME = 1e8  # A larger number is a date.
_EARLY = 600  # In seconds
_FASTEST_SPEECH = 40  # In characters a second
_N_ITEMS_JUDGED = 5
_N_LINES_JUDGED, _MOST_JUDGED = 200, 1 << 21  # The second in characters
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*"?|[][{}]')
_CLOSERS = {"[": "]", "{": "}"}


def is_transcript(first: Any) -> bool:
    """Whether a .json file is a recogniser's. Of an array, a list of the first item will do."""
    node = Node(first)
    if isinstance(first, list):
        item = node.first()
        is_silence = not first or item.value == {"text": ""}
        is_word = item.has("word") and item.value.keys() <= _SEGMENT_FIELDS  # Perhaps untimed
        is_maker = maker_of_stream([item]) or (not item.has("text") and maker_of(node))
        is_line = is_recognisers_line(item.value)
        return bool(is_silence or is_word or is_maker or is_line or _is_timed(item))
    if not isinstance(first, dict):
        return False
    is_bare = first.keys() - set(_LISTS) <= _RESULT_FIELDS
    return bool(
        is_bare
        or nemo.is_own(node)
        or maker_of_stream([node])
        or maker_of(node)
        or failure_of(node)
        or _is_timed(node)
    )


def is_evident_transcript(path: Path, options: ReadOptions) -> bool:
    """By the first lines of a long file, which is far quicker than by its first value."""
    if options.text_column or not path.is_file():
        return False
    text = ""
    for number, part in raw_parts(path, options.encoding):
        if number > _N_LINES_JUDGED:
            return _starts_transcript(text)
        if len(text := text + part) > _MOST_JUDGED:
            break
    return False


def is_recognisers_line(first: Any) -> bool:
    """Whether a .jsonl file that starts with this value is a stream's log or a NeMo manifest."""
    node = Node(first)
    if not (isinstance(first, dict) and first):
        return False
    if nemo.is_own(node):
        return True
    if (maker := maker_of_stream([node])) is vosk:  # Its results are like records.
        return first.keys() <= {"text", "result", "spk", "spk_frames", *vosk.PARTIAL_FIELDS}
    if node.has("text"):
        return bool(maker)
    is_error = error_in(node) and first.keys() <= _ERROR_FIELDS
    return bool(maker or is_error or (first.get("results") != [] and maker_of(node)))


def _is_timed(node: Node, depth: int = 3) -> bool:
    """Whole numbers beside other fields may be years, or offsets into the text."""
    if not (depth and isinstance(node.value, dict)):
        return False
    lists = (node.get(key) for key in _LISTS)
    parts = (part for own in lists if isinstance(own, list) for part in own[:_N_ITEMS_JUDGED])
    if any(_is_timed(Node(part), depth - 1) for part in parts):
        return True
    pair = node.get("timestamp")
    keys = list(filter(_TIME_FIELD.fullmatch, node.value))
    times = pair if isinstance(pair, list) else list(map(node.get, keys))
    if len(times) + node.has("start", "duration") < 2:
        return False
    numbers = [number for number in map(as_time, times) if number is not None]
    if not (node.has(*TEXT) and numbers and max(numbers) < _LATEST_TIME):
        return False
    if node.has(*SPEAKER) or any(number % 1 for number in numbers):
        return True
    return node.value.keys() <= {*_SEGMENT_FIELDS, *keys} or _is_early_speech(node, numbers)


def _is_early_speech(node: Node, times: list[float]) -> bool:
    """Whether whole numbers are believable as the seconds of a recording's first segment."""
    duration, length = max(times) - min(times), len(node.name(*TEXT))
    is_offset = node.has("label") or duration == length
    return not is_offset and max(times) < _EARLY and length <= duration * _FASTEST_SPEECH


def _starts_transcript(text: str) -> bool:
    """Whether this start of an indented object already shows a recogniser's shape."""
    if text.partition("\n")[0].strip() != "{":
        return False
    text, closers = text[: text.rfind("},") + 1], []
    for token in _STRING_OR_BRACKET.findall(text):
        if token in _CLOSERS:
            closers.append(_CLOSERS[token])
        elif closers[-1:] == [token]:
            closers.pop()
    with suppress(ValueError, RecursionError):
        node = Node(json.loads(text + "".join(reversed(closers))))
        return bool(maker_of(node) or _is_timed(node.first("segments")))
    return False
