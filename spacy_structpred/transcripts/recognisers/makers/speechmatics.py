"""Speechmatics: the transcript of a job, or the messages of a stream."""

from collections.abc import Iterable, Iterator

from spacy_structpred.transcripts.pieces.blanks import as_line
from spacy_structpred.transcripts.pieces.piece import Piece
from spacy_structpred.transcripts.recognisers.joining import Item, joined, mark
from spacy_structpred.transcripts.recognisers.node import Node
from spacy_structpred.transcripts.recognisers.order import by_channel, interleaved

_FINAL, _PARTIAL = "AddTranscript", "AddPartialTranscript"
_MESSAGES = (_FINAL, _PARTIAL, "RecognitionStarted", "AudioAdded", "EndOfTranscript")
_UNKNOWN_SPEAKER = "UU"


def is_own(node: Node) -> bool:
    """Amazon's items are alike, but call a word a "pronunciation"."""
    item = node.first("results") if node.has("results") else node.first()
    best = item.first("alternatives")
    is_alike = item.get("type") in ("word", "entity") or item.has("attaches_to")
    return best.has("content") and (is_alike or best.has("speaker") or node.has("format"))


def read(node: Node) -> list[Piece]:
    items = node.items("results") if node.has("results") else node.items()
    return _read_items((item.name("channel"), item) for item in items)


def is_message(node: Node) -> bool:
    is_notice = node.get("message") in ("Info", "Warning") and node.has("reason")
    return node.get("message") in _MESSAGES or (is_notice and node.has("type"))


def results(message: Node) -> Iterator[tuple[Node, bool]]:
    if message.get("message") in (_FINAL, _PARTIAL):
        yield message, message.get("message") == _FINAL


def read_finals(finals: list[Node]) -> list[Piece]:
    """A message may start with the mark that ends the one before."""
    items = [
        (item.name("channel") or message.name("channel"), item)
        for message in finals
        for item in message.items("results")
    ]
    return _read_items(items) or [piece for message in finals for piece in _summary(message)]


def _summary(message: Node) -> list[Piece]:
    node = message.field("metadata")
    return as_line(node.optional_text("transcript"), node.times("start_time", "end_time"))


def _read_items(nodes: Iterable[tuple[str, Node]]) -> list[Piece]:
    """Each comes with the name of its channel, which a mark may lack."""
    items, is_change = [], False
    for channel, node in nodes:
        if node.get("type") == "speaker_change":
            is_change = True
            continue
        item = _item(node)
        if is_change and item.attaches_to == "none":
            item, is_change = Item(item.piece.replace(starts_turn=True)), False
        items.append((channel, item))
    return interleaved((name, joined(own)) for name, own in by_channel(items).items())


def _item(node: Node) -> Item:
    best = node.first("alternatives")
    text, attaches_to = best.text("content").strip(), node.name("attaches_to")
    if node.get("type") == "punctuation" and attaches_to != "none":
        return mark(text, attaches_to)
    seconds = node.times("start_time", "end_time")
    speaker = "" if best.name("speaker") == _UNKNOWN_SPEAKER else best.name("speaker")
    return Item(Piece(" ".join(text.split()), seconds, speaker, starts_line=False))
