"""YouTube's own captions in the form that it calls json3."""

import math

from spacy_structpred.transcripts.pieces.blanks import as_line
from spacy_structpred.transcripts.pieces.piece import Piece
from spacy_structpred.transcripts.pieces.word_times import timed_by, until_next
from spacy_structpred.transcripts.recognisers.node import Node


def is_own(node: Node) -> bool:
    return node.first("events").has("tStartMs") or node.has("wireMagic")


def read(node: Node) -> list[Piece]:
    events = [event for event in node.items("events") if _text(event).strip()]
    starts = [_seconds(event, "tStartMs") for event in events]
    # Automatic captions stay on the screen while the next line is spoken.
    is_automatic = any(part.has("tOffsetMs") for event in events for part in event.items("segs"))
    pieces = []
    for event, start, next_start in zip(events, starts, [*starts[1:], math.inf]):
        end = round(start + _seconds(event, "dDurationMs"), 3)
        if is_automatic:
            end = min(end, next_start)
        line = as_line(_text(event), event.seconds(start, end))
        pieces += timed_by(line, _words(event, start, end)) if is_automatic else line
    return pieces


def _words(event: Node, start: float, end: float) -> list[Piece]:
    parts = event.items("segs")
    starts = [round(start + _seconds(part, "tOffsetMs"), 3) for part in parts]
    return [
        Piece(text, event.seconds(*until_next(text, first, last)), starts_line=False)
        for part, first, last in zip(parts, starts, [*starts[1:], end])
        if (text := part.optional_text("utf8"))
    ]


def _text(event: Node) -> str:
    return "".join(part.optional_text("utf8") for part in event.items("segs"))


def _seconds(node: Node, key: str) -> float:
    return node.number(node.get(key) or 0) / 1000
