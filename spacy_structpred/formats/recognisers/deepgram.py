"""Deepgram: the response for a recording, or the messages of a stream."""

from collections.abc import Iterator

from spacy_structpred.formats.channels import interleaved
from spacy_structpred.formats.recognisers.node import Node
from spacy_structpred.formats.transcript import Piece
from spacy_structpred.formats.word_times import as_line, spaced, timed_by

_MESSAGES = ("Results", "Metadata", "SpeechStarted", "UtteranceEnd")


def is_own(node: Node) -> bool:
    if node.field("results").has("channels", "utterances"):
        return True
    message = node.first() if isinstance(node.value, list) else node
    return message.get("type") in _MESSAGES or message.field("channel").has("alternatives")


def read(node: Node) -> list[Piece]:
    channels: dict[str, list[Piece]] = {}
    for channel, part in _parts(node):
        channels.setdefault(channel, []).extend(_read_part(part))
    return interleaved(channels)


def _parts(node: Node) -> Iterator[tuple[str, Node]]:
    """Each with the number of its channel."""
    results = node.field("results")
    if utterances := results.items("utterances"):
        yield from ((utterance.name("channel"), utterance) for utterance in utterances)
    elif node.has("results"):
        for number, channel in enumerate(results.items("channels")):
            yield str(number), channel.first("alternatives")
    else:
        for message in node.items() if isinstance(node.value, list) else [node]:
            if message.get("is_final") is not False:
                number = message.first("channel_index").value
                yield str(number), message.field("channel").first("alternatives")


def _read_part(part: Node) -> list[Piece]:
    nodes, speaker = part.items("words"), part.name("speaker")
    words = [
        Piece(
            word.text("punctuated_word", "word"),
            word.seconds(word.get("start"), word.get("end")),
            word.name("speaker") or speaker,
            starts_line=word is nodes[0],
        )
        for word in nodes
    ]
    if any(word.has("punctuated_word") for word in nodes):
        return spaced(words)
    seconds = part.seconds(part.get("start"), part.get("end"))
    return timed_by(as_line(part.optional_text("transcript"), seconds, speaker), words)
