"""A monologue for each turn: Rev AI, and `vosk-transcriber`."""

from spacy_structpred.formats.recognisers.node import Node
from spacy_structpred.formats.transcript import Piece
from spacy_structpred.formats.word_times import as_line, timed_by


def is_own(node: Node) -> bool:
    return isinstance(node.get("monologues"), list)


def read(node: Node) -> list[Piece]:
    return [piece for monologue in node.items("monologues") for piece in _read_turn(monologue)]


def _read_turn(monologue: Node) -> list[Piece]:
    parts = monologue.items("elements" if monologue.has("elements") else "terms")
    texts, words = [], []
    has_blanks = any(part.get("value") == " " for part in parts)
    for part in parts:
        text, is_mark = part.text("value", "text"), part.name("type").lower().startswith("punct")
        texts.append(text if has_blanks or is_mark else f" {text}")
        if not is_mark:
            seconds = part.seconds(part.get("ts", "start"), part.get("end_ts", "end"))
            words.append(Piece(text, seconds, starts_line=False))
    seconds = monologue.seconds(monologue.get("start"), monologue.get("end"))
    return timed_by(as_line("".join(texts), seconds, _speaker(monologue)), words)


def _speaker(monologue: Node) -> str:
    name = (
        monologue.field("speaker_info").name("display_name")
        or monologue.field("speaker").name("name", "id")
        or monologue.name("speaker_name", "speaker")
    )
    return "" if name == "unknown" else name
