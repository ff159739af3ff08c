"""Deepgram: the response for a recording, or the messages of a stream."""

from collections.abc import Iterator

from spacy_structpred.transcripts.pieces.blanks import as_line, spaced
from spacy_structpred.transcripts.pieces.piece import Piece
from spacy_structpred.transcripts.pieces.word_times import timed_by
from spacy_structpred.transcripts.recognisers.node import Node
from spacy_structpred.transcripts.recognisers.order import interleaved

_NOTICES = ("Metadata", "Connected", "SpeechStarted", "UtteranceEnd")


def is_own(node: Node) -> bool:
    return node.field("results").has("channels", "utterances")


def read(node: Node) -> list[Piece]:
    if utterances := node.field("results").items("utterances"):
        return interleaved((each.name("channel"), _read_part(each)) for each in utterances)
    channels = enumerate(node.field("results").items("channels"))
    return interleaved((str(i), _read_part(own.first("alternatives"))) for i, own in channels)


def is_message(node: Node) -> bool:
    kind = node.get("type")
    return (
        node.field("channel").has("alternatives")
        or (kind == "TurnInfo" and node.has("event"))
        or (kind in _NOTICES and not node.has("text"))
    )


def results(message: Node) -> Iterator[tuple[Node, bool]]:
    if message.field("channel").has("alternatives"):
        yield message, message.get("is_final") is not False
    elif message.get("type") == "TurnInfo":  # Of the model Flux
        yield message, message.get("event") == "EndOfTurn"


def read_finals(finals: list[Node]) -> list[Piece]:
    channels = (str(message.first("channel_index").value) for message in finals)
    return interleaved(zip(channels, map(_read_part, map(_best, finals))))


def _best(message: Node) -> Node:
    """Its first alternative. Where the words have no times, it gets those of the message."""
    best = message if message.has("event") else message.field("channel").first("alternatives")
    if best.first("words").has("start") or not isinstance(best.value, dict):
        return best
    start, end = message.get("start", "audio_window_start"), message.get("audio_window_end")
    if start is not None and (duration := message.get("duration")) is not None:
        end = round(message.number(start) + message.number(duration), 6)
    return best.with_fields({"start": start, "end": end})


def _read_part(part: Node) -> list[Piece]:
    nodes, speaker = part.items("words"), part.name("speaker")
    words = [
        Piece(
            word.text("punctuated_word", "word"),
            word.times("start", "end"),
            word.name("speaker") or speaker,
            starts_line=word is nodes[0],
        )
        for word in nodes
    ]
    if any(word.has("punctuated_word") for word in nodes):
        return spaced(words)
    seconds = part.times("start", "end")
    return timed_by(as_line(part.optional_text("transcript"), seconds, speaker), words)
