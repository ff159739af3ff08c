"""The stream of Vosk, and any other of segments that say whether they are final."""

from collections.abc import Iterator

from spacy_structpred.transcripts.pieces.piece import Piece
from spacy_structpred.transcripts.recognisers.makers import segments
from spacy_structpred.transcripts.recognisers.node import Node

FINAL = ("is_final", "isFinal", "final")
PARTIAL_FIELDS = {"partial", "partial_result"}


def is_message(node: Node) -> bool:
    if node.has("text"):
        return node.first("result").has("conf") or isinstance(node.get(*FINAL), bool)
    return isinstance(node.get("partial"), str) and node.value.keys() <= PARTIAL_FIELDS


def results(message: Node) -> Iterator[tuple[Node, bool]]:
    is_partial = message.has("partial") and not message.has("text")
    if not message.has("error"):
        yield message, not is_partial and message.get(*FINAL) is not False


def read_finals(finals: list[Node]) -> list[Piece]:
    return segments.read_list(finals)
