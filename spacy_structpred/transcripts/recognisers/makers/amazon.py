"""Amazon Transcribe: the result of a job, or the events of a stream."""

from collections.abc import Iterator

from spacy_structpred.transcripts.pieces.blanks import as_line
from spacy_structpred.transcripts.pieces.piece import Piece, Seconds
from spacy_structpred.transcripts.recognisers.joining import Item, joined, mark
from spacy_structpred.transcripts.recognisers.node import Node
from spacy_structpred.transcripts.recognisers.order import by_channel, interleaved, with_speakers

# A stream has capitals on the wire, and none in the Python library.
_PARTIAL = ("IsPartial", "is_partial")
_ALTERNATIVES = ("Alternatives", "alternatives")
_RESULTS = ("Results", "results")


def is_own(node: Node) -> bool:
    own = node.field("results")
    if own.has("transcripts", "channel_labels") or own.get("items") == []:
        return True
    lists = node, own, own.field("items")
    return any(each.first().first("alternatives").has("content") for each in lists)


def read(node: Node) -> list[Piece]:
    own = node.field("results") if node.has("results") else node
    channels = _channels(own)
    if not channels:
        texts = (each.optional_text("transcript") for each in own.items("transcripts"))
        return [piece for text in texts for piece in as_line(text)]
    starts = list(_speakers_starts(own))
    words = ((name, joined(map(_item, items))) for name, items in channels.items())
    return interleaved((name, with_speakers(each, starts)) for name, each in words)


def is_message(node: Node) -> bool:
    if node.has(*_PARTIAL) and node.has(*_ALTERNATIVES):
        return True
    transcript = _transcript(node)
    return transcript.get("Results") == [] or transcript.first(*_RESULTS).has(*_PARTIAL)


def results(message: Node) -> Iterator[tuple[Node, bool]]:
    own = [message] if message.has(*_PARTIAL) else _transcript(message).items(*_RESULTS)
    return ((result, not result.get(*_PARTIAL)) for result in own)


def read_finals(finals: list[Node]) -> list[Piece]:
    return interleaved((each.name("ChannelId", "channel_id"), _read_final(each)) for each in finals)


def _read_final(result: Node) -> list[Piece]:
    best = result.first(*_ALTERNATIVES)
    pieces = joined(map(_item, best.items("Items", "items")))
    line = as_line(best.optional_text("Transcript", "transcript"), _seconds(result))
    return pieces or line


def _transcript(message: Node) -> Node:
    event = message.field("TranscriptEvent") if message.has("TranscriptEvent") else message
    return event.field("Transcript", "transcript")


def _channels(own: Node) -> dict[str, list[Node]]:
    if listed := own.field("channel_labels").items("channels"):
        return {channel.name("channel_label"): channel.items("items") for channel in listed}
    items = own.items() if isinstance(own.value, list) else own.items("items")
    return by_channel((item.name("channel_label", "channel"), item) for item in items)


def _item(node: Node) -> Item:
    best = node if node.has("Content", "content") else node.first("alternatives")
    kind = node.get("type", "Type", "item_type")
    text = "" if kind == "speaker-change" else best.text("content", "Content").strip()
    if kind == "punctuation":
        return mark(text)
    speaker = node.name("speaker_label", "Speaker", "speaker")
    return Item(Piece(text, _seconds(node), speaker, starts_line=False))


def _seconds(node: Node) -> Seconds | None:
    return node.times("start_time", "end_time", "StartTime", "EndTime")


def _speakers_starts(own: Node) -> Iterator[tuple[float, str]]:
    """Older jobs name the speakers only in a list of their own."""
    for segment in own.field("speaker_labels").items("segments"):
        for part in (segment, *segment.items("items")):
            if speaker := part.name("speaker_label"):
                yield part.number(part.get("start_time")), speaker
