"""Read what a recogniser's Python library returns, as if it had been saved as JSON."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from datetime import timedelta
from enum import Enum
from typing import Any
from warnings import warn

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.files.options import ReadOptions
from spacy_structpred.transcripts.pieces.blanks import as_line
from spacy_structpred.transcripts.recognisers.json_text import parsed
from spacy_structpred.transcripts.recognisers.makers import nemo
from spacy_structpred.transcripts.recognisers.node import Node
from spacy_structpred.transcripts.recognisers.results import doc_of, pieces_of

_DEEPEST = 20


def read_result(result: Any, nlp: Language, **options: Any) -> Doc:
    """One recording with its times and speakers. No component has run on the Doc yet."""
    chosen = ReadOptions(**options)
    match result:
        case (segments, info) if isinstance(result, tuple) and hasattr(info, "language"):
            result = segments  # faster-whisper
        case str() | bytes():
            result = _from_text(result, chosen)
        case list() if all(isinstance(message, str | bytes) for message in result):
            result = [_from_text(message, chosen) for message in result]
    node = Node(_plain(result, _DEEPEST))
    if not isinstance(node.value, dict | list):
        raise ValueError(f"A {type(result).__name__} is no recogniser's result.")
    try:
        if len(hypotheses := list(filter(nemo.is_hypothesis, _items(node)))) > 1:
            raise ValueError("it has several recordings. Read each by itself")
        if hypotheses:
            return doc_of(nemo.read_hypothesis(hypotheses[0]), nlp, chosen)
        if isinstance(node.value, dict) and node.value.keys() == {"text"}:
            return doc_of(as_line(node.text("text")), nlp, chosen)
        return doc_of(pieces_of(node, lambda problem: warn(problem, stacklevel=4)), nlp, chosen)
    except ValueError as error:
        cause = str(error).replace("the file", "it")
        raise ValueError(f"The result cannot be read: {cause}.") from None


def _items(node: Node) -> list[Node]:
    return node.items() if isinstance(node.value, list) else [node]


def _from_text(text: str | bytes, options: ReadOptions) -> Any:
    """Vosk returns JSON as a string. Any other string is the transcript itself."""
    text = text if isinstance(text, str) else text.decode(options.encoding or "utf-8-sig")
    try:
        value = parsed(text, options.max_length) if text.lstrip()[:1] in ("{", "[") else None
    except json.JSONDecodeError as error:
        if text.lstrip().startswith(("{", "[{")):
            raise ValueError(f"The result cannot be read: it is not JSON ({error.msg}).") from None
        value = None
    return {"text": text} if value is None else value


def _plain(value: Any, depth: int) -> Any:
    """Only what JSON has. Tensors and whatever else no reader asks for become None."""
    if isinstance(value, Enum):
        value = value.value
    if value is None or type(value) in (str, int, float, bool):
        return value
    if isinstance(value, timedelta):
        return value.total_seconds()
    if not depth or isinstance(value, bytes | type):
        return None
    if hasattr(value, "shape"):  # Of NumPy or PyTorch. A pair may be a start and an end.
        return value.tolist() if tuple(value.shape) in ((), (2,)) else None
    if (own := _fields_of(value)) is not None:
        return {str(key): _plain(field, depth - 1) for key, field in own.items()}
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [_plain(item, depth - 1) for item in value]
    return str(value) if isinstance(value, str) else None


def _fields_of(value: Any) -> Mapping[Any, Any] | None:
    if isinstance(value, Mapping):
        return value
    if hasattr(type(value), "pb") and hasattr(type(value), "to_json"):  # Google's messages
        return json.loads(type(value).to_json(value))
    if hasattr(value, "model_dump"):  # Pydantic's. An alias is the name that the JSON has.
        return value.model_dump(by_alias=True)
    if isinstance(response := getattr(value, "json_response", None), Mapping):  # AssemblyAI's
        return response
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    if hasattr(value, "_asdict"):
        return value._asdict()
    with suppress(TypeError):
        if not isinstance(value, Iterable):
            return {name: field for name, field in vars(value).items() if name[0] != "_"}
    return None
