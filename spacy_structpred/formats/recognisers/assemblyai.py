"""AssemblyAI, which has the shape of Whisper's JSON but counts in milliseconds."""

from spacy_structpred.formats.channels import interleaved
from spacy_structpred.formats.recognisers import segments
from spacy_structpred.formats.recognisers.node import Node
from spacy_structpred.formats.transcript import Piece

_PARTS = ("utterances", "words", "sentences", "paragraphs")
_MILLISECONDS = 1000
_IMPOSSIBLE_WORD = 10  # No word takes so many seconds, and none so few milliseconds.


def is_own(node: Node) -> bool:
    """A list of its words names no maker, but their times show the unit."""
    if node.has("audio_url") and node.has("status") and not node.has("segments"):
        return True
    parts = _parts(node)
    if not (parts and (node.has("status") or parts[0].has("confidence"))):
        return False
    for part in parts:
        if not (isinstance(part.get("text"), str) and _is_whole(part.get("start"))):
            return False
    duration = sum(part.number(part.get("end") or 0) - part.get("start") for part in parts)
    return duration > _IMPOSSIBLE_WORD * sum(len(part.text("text").split()) for part in parts)


def read(node: Node) -> list[Piece]:
    channels: dict[str, list[Piece]] = {}
    parts = _parts(node)
    if len({part.name("channel") for part in parts}) < 2:
        return segments.read(node, _MILLISECONDS)
    for part in parts:
        pieces = segments.read(part, _MILLISECONDS)
        channels.setdefault(part.name("channel"), []).extend(pieces)
    return interleaved(channels)


def _is_whole(time: object) -> bool:
    return isinstance(time, int | float) and time % 1 == 0


def _parts(node: Node) -> list[Node]:
    if isinstance(node.value, list):
        return node.items()
    return next((node.items(key) for key in _PARTS if node.first(key).value), [])
