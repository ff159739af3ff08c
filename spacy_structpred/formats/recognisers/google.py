"""Google Cloud Speech-to-Text, v1 and v2, as its REST API or its client libraries write it."""

from typing import Any

from spacy_structpred.formats.channels import interleaved
from spacy_structpred.formats.recognisers.node import Node
from spacy_structpred.formats.transcript import Piece, Seconds
from spacy_structpred.formats.word_times import as_line, spaced, timed_by

_START = ("startTime", "start_time", "startOffset", "start_offset")
_END = ("endTime", "end_time", "endOffset", "end_offset")
_RESULT_END = ("resultEndTime", "result_end_time", "resultEndOffset", "result_end_offset")
_CHANNEL = ("channelTag", "channel_tag")
_BILL = ("totalBilledTime", "total_billed_time", "totalBilledDuration", "total_billed_duration")
_WRAPPERS = ("response", "inlineResult", "inline_result", "transcript")


def is_own(node: Node) -> bool:
    """Where it heard nothing, it writes only the bill, or just `{}`."""
    return node.value == {} or any(map(_is_response, _responses(node)))


def read(node: Node) -> list[Piece]:
    responses = _responses(node)
    if len(responses) > 1:
        raise ValueError(f"it has the results of {len(responses)} recordings. Save each by itself")
    channels: dict[str, list[Node]] = {}
    channel = ""
    for result in responses[0].items("results"):
        channel = result.name(*_CHANNEL) if result.get(*_CHANNEL) else channel
        channels.setdefault(channel, []).append(result)
    return interleaved({name: _read_channel(results) for name, results in channels.items()})


def _responses(node: Node) -> list[Node]:
    """An operation wraps its response, and a batch of v2 has one for each audio file."""
    for key in _WRAPPERS:
        if isinstance(node.get(key), dict):
            return _responses(node.field(key))
    if isinstance(files := node.get("results"), dict):
        return [each for uri in files for each in _responses(node.field("results").field(uri))]
    return [node]


def _is_response(node: Node) -> bool:
    if node.has(*_BILL) or node.field("metadata").has(*_BILL) or node.get("results") == []:
        return True
    results = node.items("results") if isinstance(node.get("results"), list) else []
    return "google.cloud.speech" in node.name("@type") or any(
        result.has(*_RESULT_END) or result.first("alternatives").has("transcript", "words")
        for result in results
    )


def _read_channel(results: list[Node]) -> list[Piece]:
    words = [list(map(_word, result.first("alternatives").items("words"))) for result in results]
    if _repeats_all(words[-1], [word for own in words[:-1] for word in own]) and len(words) > 1:
        return spaced(words[-1])
    pieces, start = [], 0.0
    for result, own in zip(results, words):
        end = _time(result, result.get(*_RESULT_END))
        text = result.first("alternatives").optional_text("transcript")
        # With the times of the words at hand, the silence before them is no part of the result.
        seconds = None if any(word.seconds for word in own) else result.seconds(start, end)
        pieces += timed_by(as_line(text, seconds), own)
        start = start if end is None else end
    return pieces


def _repeats_all(last: list[Piece], earlier: list[Piece]) -> bool:
    """With speakers, v1 gives all the words again in a last result, and only there their tags."""
    if not (last and last[0].speaker and len(last) >= len(earlier)):
        return False
    is_first_word_again = bool(
        earlier and last[0].seconds and last[0].seconds == earlier[0].seconds
    )
    return is_first_word_again or not any(word.speaker for word in earlier)


def _word(node: Node) -> Piece:
    speaker = node.name("speakerLabel", "speaker_label")
    if not speaker and node.get("speakerTag", "speaker_tag"):  # 0 stands for none.
        speaker = node.name("speakerTag", "speaker_tag")
    spelling = node.optional_text("word").partition("|")[0]  # A Japanese word has its reading too.
    return Piece(spelling, _seconds(node), speaker, starts_line=False)


def _seconds(word: Node) -> Seconds | None:
    """A time of zero is left out."""
    start, end = _time(word, word.get(*_START)), _time(word, word.get(*_END))
    if start is None and end is None:
        return None
    return word.seconds(start or 0, end or 0)


def _time(node: Node, duration: Any) -> Any:
    """A duration is like "1.5s", or like {"seconds": "1", "nanos": 500000000}."""
    if isinstance(duration, dict):
        whole, nanos = (node.number(node.decimal(duration.get(k, 0))) for k in ("seconds", "nanos"))
        return round(whole + nanos / 1e9, 9)
    return node.decimal(duration.removesuffix("s") if isinstance(duration, str) else duration)
