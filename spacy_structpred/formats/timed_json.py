"""The JSON of speech recognisers: Whisper, WhisperX and Vosk."""

import json
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.formats.options import ReadOptions
from spacy_structpred.formats.source import FormatError, numbered_lines
from spacy_structpred.formats.transcript import Piece, make_doc

_WHITESPACE = re.compile(r"\s*")
# Where a part keeps its smaller parts, in order of preference.
_PARTS = ("words", "segments", "result", "word_segments", "chunks")


def read_timed_json(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """Yield the file as one Doc, with the times of its words, or else of its segments."""
    path, chosen = Path(path), ReadOptions(**options)
    text = "\n".join(line for _, line in numbered_lines(path, chosen.encoding))
    try:
        pieces = [piece for value in _values(text) for piece in _pieces(value, "the file")]
        "".join(piece.text + piece.speaker for piece in pieces).encode()
    except json.JSONDecodeError as error:
        raise FormatError(path, error.lineno, f"not JSON ({error.msg})") from None
    except (ValueError, OverflowError, RecursionError) as error:
        raise FormatError(path, None, str(error)) from None
    yield make_doc(pieces, nlp, chosen)


def _values(text: str) -> Iterator[Any]:
    """Vosk prints one object after another."""
    decoder, position = json.JSONDecoder(), 0
    while (blank := _WHITESPACE.match(text, position)) and blank.end() < len(text):
        value, position = decoder.raw_decode(text, blank.end())
        yield value


def _pieces(part: Any, place: str, outer: Piece | None = None) -> Iterator[Piece]:
    if isinstance(part, list):
        for number, item in enumerate(part, start=1):
            yield from _pieces(item, f"item {number} of {place}", outer)
        return
    if not isinstance(part, dict):
        raise ValueError(f"{place} is not an object with words or text")
    speaker = part.get("speaker")
    speaker = (outer.speaker if outer else "") if speaker is None else str(speaker)
    key = next((key for key in _PARTS if part.get(key) and isinstance(part[key], list)), None)
    text = part.get("word", part.get("text"))
    if key:
        yield from _pieces(part[key], f'"{key}"', Piece("", None, speaker))
    elif isinstance(text, str):
        if text.strip():
            yield Piece(" ".join(text.split()) + " ", _seconds(part, place), speaker)
    elif not ("partial" in part or any(part.get(key) == [] for key in _PARTS)):
        raise ValueError(f'{place} has no "segments", "result", "words" or "text"')


def _seconds(part: dict[str, Any], place: str) -> tuple[float, float] | None:
    """WhisperX leaves out the times of words that it could not align."""
    times = part.get("start"), part.get("end")
    if None in times:
        return None
    if not all(type(time) in (int, float) for time in times):
        raise ValueError(f"the start and end of {place} are not numbers")
    start, end = map(float, times)  # type: ignore[arg-type]
    return (start, end) if math.isfinite(start + end) else None
