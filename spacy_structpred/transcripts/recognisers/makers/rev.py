"""A monologue for each turn: Rev AI, also in a stream, and `vosk-transcriber`."""

from collections.abc import Iterator

from spacy_structpred.text.spacing import needs_blank
from spacy_structpred.transcripts.pieces.blanks import as_line
from spacy_structpred.transcripts.pieces.piece import Piece
from spacy_structpred.transcripts.pieces.word_times import timed_by
from spacy_structpred.transcripts.recognisers.node import Node


def is_own(node: Node) -> bool:
    return isinstance(node.get("monologues"), list)


def read(node: Node) -> list[Piece]:
    return read_finals(node.items("monologues"))


def is_message(node: Node) -> bool:
    if node.get("type") == "connected":
        return node.value.keys() <= {"type", "id"}
    return node.get("type") in ("partial", "final") and node.has("elements")


def results(message: Node) -> Iterator[tuple[Node, bool]]:
    if message.has("elements"):
        yield message, message.get("type") == "final"


def read_finals(finals: list[Node]) -> list[Piece]:
    return [piece for monologue in finals for piece in _read_turn(monologue)]


def _read_turn(monologue: Node) -> list[Piece]:
    parts = monologue.items("elements" if monologue.has("elements") else "terms")
    texts, words = [""], []
    has_blanks = any(part.get("value") == " " for part in parts)
    for part in parts:
        text, is_mark = part.text("value", "text"), part.name("type").lower().startswith("punct")
        is_joined = has_blanks or is_mark or not needs_blank(texts[-1], text)
        texts.append(text if is_joined else f" {text}")
        if not is_mark:
            words.append(Piece(text, part.times("ts", "end_ts", "start", "end"), starts_line=False))
    seconds = monologue.times("start", "end", "ts", "end_ts")
    return timed_by(as_line("".join(texts), seconds, _speaker(monologue)), words)


def _speaker(monologue: Node) -> str:
    name = (
        monologue.field("speaker_info").name("display_name")
        or monologue.field("speaker").name("name", "id")
        or monologue.name("speaker_name", "speaker", "speaker_id")
    )
    return "" if name == "unknown" else name
