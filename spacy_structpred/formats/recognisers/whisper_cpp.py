"""whisper.cpp, with the times of its tokens if it was run with `--output-json-full`."""

import re

from spacy_structpred.formats.recognisers.node import Node
from spacy_structpred.formats.transcript import Piece
from spacy_structpred.formats.word_times import as_line, spaced, timed_by

_SPECIAL_TOKEN = re.compile(r"\[_\w+\]|<\|.*\|>")
_UNKNOWN_SPEAKER = "?"


def is_own(node: Node) -> bool:
    return node.get("transcription") == [] or node.first("transcription").has("offsets")


def read(node: Node) -> list[Piece]:
    segments = node.items("transcription")
    texts = [segment.text("text") for segment in segments]
    # With `--max-len 1` each token is a segment, and may be only a part of a word.
    if any(text.startswith(" ") for text in texts) and all(len(t.split()) < 2 for t in texts):
        return spaced(map(_piece, segments))
    return [piece for segment in segments for piece in _read_segment(segment)]


def _read_segment(segment: Node) -> list[Piece]:
    whole = _piece(segment)
    tokens = (_piece(token, starts_line=False) for token in segment.items("tokens"))
    words = [token for token in tokens if not _SPECIAL_TOKEN.fullmatch(token.text)]
    return timed_by(as_line(whole.text, whole.seconds, whole.speaker), words)


def _piece(node: Node, starts_line: bool = True) -> Piece:
    offsets, speaker = node.field("offsets"), node.name("speaker")
    seconds = node.seconds(offsets.get("from"), offsets.get("to"), per_second=1000)
    speaker = "" if speaker == _UNKNOWN_SPEAKER else speaker
    return Piece(node.text("text"), seconds, speaker, starts_line)
