"""Google Cloud Speech-to-Text, v1 and v2, as its REST API or its client libraries write it."""

from collections.abc import Iterator
from typing import Any

from spacy_structpred.transcripts.pieces.blanks import as_line, spaced
from spacy_structpred.transcripts.pieces.piece import Piece, Seconds
from spacy_structpred.transcripts.pieces.word_times import timed_by
from spacy_structpred.transcripts.recognisers.failures import failure_of
from spacy_structpred.transcripts.recognisers.node import Node
from spacy_structpred.transcripts.recognisers.order import by_channel, interleaved

_START = ("startTime", "start_time", "startOffset", "start_offset")
_END = ("endTime", "end_time", "endOffset", "end_offset")
_RESULT_END = ("resultEndTime", "result_end_time", "resultEndOffset", "result_end_offset")
_CHANNEL = ("channelTag", "channel_tag")
_BILL = ("totalBilledTime", "total_billed_time", "totalBilledDuration", "total_billed_duration")
_FINAL = ("isFinal", "is_final")
_EVENT = ("speechEventType", "speech_event_type")
_STORED = ("cloudStorageResult", "cloud_storage_result", "outputConfig", "output_config")
_WRAPPERS = ("response", "inlineResult", "inline_result", "transcript")


def is_own(node: Node) -> bool:
    """Where it heard nothing, it writes only the bill, or just `{}`."""
    return node.value == {} or _is_operation(node) or _has_response(node)


def batch_of(node: Node) -> dict[str, Node]:
    """The results of a batch by their audio files, if it has several."""
    while len(inner := _unwrapped(node)) == 1:
        (node,) = inner
    return {str(each.key): each for each in inner} if _has_response(node) else {}


def read(node: Node) -> list[Piece]:
    response, *others = _responses(node)
    if others:
        raise ValueError("it has several batches of recordings. Save each by itself")
    pieces = read_finals(response.items("results"))
    if not pieces:
        _check_is_silence(node)
    return pieces


def is_message(node: Node) -> bool:
    result = node.first("results")
    return node.has(*_EVENT) or (result.has("alternatives") and result.has("stability", *_FINAL))


def results(message: Node) -> Iterator[tuple[Node, bool]]:
    """A false `isFinal` is mostly left out."""
    return ((result, bool(result.get(*_FINAL))) for result in message.items("results"))


def read_finals(finals: list[Node]) -> list[Piece]:
    channels = by_channel((_tag(result, *_CHANNEL), result) for result in finals)
    return interleaved((name, _read_channel(own)) for name, own in channels.items())


def _responses(node: Node) -> list[Node]:
    inner = _unwrapped(node)
    return [response for each in inner for response in _responses(each)] if inner else [node]


def _unwrapped(node: Node) -> list[Node]:
    """An operation wraps its response, and a batch of v2 has one for each audio file."""
    for key in _WRAPPERS:
        if isinstance(node.get(key), dict):
            return [node.field(key)]
    files = node.field("results")
    return list(map(files.field, files.value)) if isinstance(files.value, dict) else []


def _check_is_silence(node: Node) -> None:
    """A response also has no results if it failed, or if they were saved elsewhere."""
    for key in ("error", "outputError", "output_error"):
        if node.field(key).get("code") or node.field(key).get("message"):
            raise ValueError(failure_of(Node({"error": node.get(key)})))
    stored = node.field(*_STORED)
    if uri := node.name("uri") or stored.name("uri", "gcsUri", "gcs_uri"):
        raise ValueError(f"it has no transcript, but says that it is in {uri!r}. Read that file")
    if _is_operation(node) and not node.get("done"):
        raise ValueError("it has no transcript, because the operation is not done")
    for each in _unwrapped(node):
        _check_is_silence(each)


def _has_response(node: Node) -> bool:
    return any(map(_is_response, _responses(node)))


def _is_operation(node: Node) -> bool:
    return "google.cloud.speech" in node.field("metadata").name("@type")


def _is_response(node: Node) -> bool:
    if node.has(*_BILL) or node.field("metadata").has(*_BILL) or node.get("results") == []:
        return True
    if node.has(*_STORED) or str(node.key).startswith("gs://"):
        return True
    own = node.items("results") if isinstance(node.get("results"), list) else []
    return "google.cloud.speech" in node.name("@type") or any(
        result.has(*_RESULT_END) or result.first("alternatives").has("transcript", "words")
        for result in own
    )


def _read_channel(finals: list[Node]) -> list[Piece]:
    words = [list(map(_word, result.first("alternatives").items("words"))) for result in finals]
    if len(words) > 1 and _repeats_all(words[-1], words[:-1], _text(finals[-1])):
        return spaced(words[-1])
    pieces, start = [], 0.0
    for result, own in zip(finals, words):
        end = _time(result, result.get(*_RESULT_END))
        text = _text(result)
        if end is not None and end < start and text.strip() and not own:
            raise ValueError(f"the times start again at {text[:40]!r}. Save each stream by itself")
        # With the times of the words at hand, the silence before them is no part of the result.
        seconds = None if any(word.seconds for word in own) else result.seconds(start, end)
        pieces += timed_by(as_line(text, seconds), own)
        start = start if end is None else end
    return pieces


def _repeats_all(last: list[Piece], earlier: list[list[Piece]], text: str) -> bool:
    """With speakers, v1 gives all the words again in a last result, and only there their tags.

    In a stream, every result has all the words so far, but only its own text.
    """
    words = [word for own in earlier for word in own]
    if not (last and last[0].speaker and len(last) >= max(map(len, earlier))):
        return False
    if not any(word.speaker for word in words):
        return len(last) >= len(words)
    if last[0].seconds:
        return last[0].seconds == words[0].seconds
    return last[0].text == words[0].text and len(last) > len(text.split()) > 0


def _text(result: Node) -> str:
    return result.first("alternatives").optional_text("transcript")


def _word(node: Node) -> Piece:
    speaker = node.name("speakerLabel", "speaker_label") or _tag(node, "speakerTag", "speaker_tag")
    spelling = node.optional_text("word").partition("|")[0]  # A Japanese word has its reading too.
    return Piece(spelling, _seconds(node), speaker, starts_line=False)


def _tag(node: Node, *keys: str) -> str:
    """0 stands for none."""
    return node.name(*keys) if node.get(*keys) else ""


def _seconds(word: Node) -> Seconds | None:
    """A time of zero is left out."""
    start, end = _time(word, word.get(*_START)), _time(word, word.get(*_END))
    if start is None and end is None:
        return None
    return word.seconds(start or 0, end or 0)


def _time(node: Node, duration: Any) -> float | None:
    """A duration is like "1.5s", or like {"seconds": "1", "nanos": 500000000}."""
    if isinstance(duration, dict):
        whole, nanos = (node.number(duration.get(key, 0)) for key in ("seconds", "nanos"))
        return round(whole + nanos / 1e9, 9)
    return None if duration is None else node.number(duration)
