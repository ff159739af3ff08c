"""A text with segments or words, each with its `start` and `end`.

Whisper, WhisperX, OpenAI's API, Vosk, Hugging Face, parakeet-mlx, AssemblyAI and
youtube-transcript-api write variants of this shape.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from spacy_structpred.transcripts.pieces.blanks import as_line, respaced, spaced
from spacy_structpred.transcripts.pieces.piece import Piece, Seconds
from spacy_structpred.transcripts.pieces.word_times import timed_by
from spacy_structpred.transcripts.recognisers.joining import end_to_end
from spacy_structpred.transcripts.recognisers.node import Node, as_time
from spacy_structpred.transcripts.recognisers.order import by_channel, interleaved, with_speakers

SEGMENTS = ("segments", "utterances", "paragraphs", "sentences", "snippets")
WORDS = ("words", "result", "word_segments", "chunks")
TEXT = ("word", "text")
SPEAKER = ("speaker", "speaker_id", "speaker_label", "speaker_name")
_OTHER_TIME = re.compile(r"(?:start|begin|offset).+|begin|offset|from", re.I)
_USUAL_WORD = 0.4  # In seconds
_KNOWN_SHAPES = (
    "We know the JSON of Whisper, OpenAI's API, WhisperX, whisper.cpp, Vosk, Hugging Face, NeMo, "
    "AssemblyAI, Amazon Transcribe, Google Speech-to-Text, Deepgram, Rev AI, Speechmatics, "
    'IBM Watson and YouTube, and any list like [{"text": "hello", "start": 0.5, "end": 0.9}]. '
    "Records must be objects, and --text-column names their text"
)


def read(node: Node, per_second: int = 1, speaker: str = "") -> list[Piece]:
    if isinstance(node.value, list):
        return read_list(node.items(), per_second, speaker)
    if node.has("alternatives"):
        return read_list(node.items("alternatives")[:1], per_second, speaker)
    segments, words = _first_list(node, SEGMENTS), _words_of(node)
    turns = node.items("speakers") if node.first("speakers").has(*SPEAKER) else []
    if not (segments or words) and node.first("speakers").has("text"):
        segments = turns
    if not (segments or words):
        _check_is_text(node)
    speaker = node.name(*SPEAKER) or speaker
    pieces = read_list(segments, per_second, speaker, _has_cut_words(node, segments))
    pieces = pieces or _own_line(node, per_second, speaker)
    if words and not any(map(_words_of, segments)):
        own_words = _read_words(words, per_second, speaker)
        pieces = timed_by(pieces, own_words) if pieces else spaced(own_words)
    return with_speakers(pieces, _starts(turns, per_second))


def read_list(
    nodes: list[Node], per_second: int = 1, speaker: str = "", has_cut_words: bool = False
) -> list[Piece]:
    names = [node.name("channel") for node in nodes]
    if len(set(names)) > 1 and all(names):
        channels = by_channel(zip(names, nodes)).items()
        return interleaved((name, read_list(own, per_second, speaker)) for name, own in channels)
    if nodes and all(node.has("word") for node in nodes):
        return spaced(_read_words(nodes, per_second, speaker))
    lines = [read(node, per_second, speaker) for node in _closed(nodes)]
    return end_to_end(list(map(_raw_text, nodes)), lines, has_cut_words)


def _other_time(node: Node) -> str | None:
    """The name of a field that seems to be a start."""
    keys = filter(_OTHER_TIME.fullmatch, node.value)
    return next((key for key in keys if as_time(node.get(key)) is not None), None)


def _words_of(node: Node) -> list[Node]:
    """The `tokens` of parakeet-mlx are timed parts of words. Whisper's are numbers."""
    has_timed_tokens = node.has("start") and node.first("tokens").has("start")
    return _first_list(node, (*WORDS, "tokens") if has_timed_tokens else WORDS)


def _has_cut_words(node: Node, segments: list[Node]) -> bool:
    """whisper.cpp's server cuts segments inside words. In other files, a blank may be missing."""
    if segments and segments[0].first("words").has("t_dtw"):
        return True
    texts = _raw_text(node), "".join(map(_raw_text, segments))
    return len({text.replace("\n", "").strip() for text in texts}) == 1


def _read_words(nodes: list[Node], per_second: int, speaker: str) -> list[Piece]:
    """Hugging Face's chunks may be words or whole lines."""
    words = []
    for node in _closed(nodes):
        _check_is_text(node)
        # whisper.cpp's server replaces the bytes of a character that is cut in two.
        text, seconds = node.optional_text(*TEXT).replace("\ufffd", ""), _seconds(node, per_second)
        own_speaker = node.name(*SPEAKER) or speaker
        words.append(Piece(text, seconds, own_speaker, starts_line=node.has("timestamp")))
    if words:
        words[0] = words[0].replace(starts_line=True)
    return words


def _own_line(node: Node, per_second: int, speaker: str) -> list[Piece]:
    text = respaced(_raw_text(node)) if node.first("result").has("word") else _raw_text(node)
    return as_line(text, _seconds(node, per_second), speaker) if text else []


def _raw_text(node: Node) -> str:
    return text if isinstance(text := node.get(*TEXT), str) else ""


def _starts(turns: list[Node], per_second: int) -> Iterator[tuple[float, str]]:
    """insanely-fast-whisper lists the chunks again with their speakers, perhaps not to the end."""
    for turn in _closed(turns):
        if seconds := _seconds(turn, per_second):
            yield seconds[0], turn.name(*SPEAKER)


def _first_list(node: Node, keys: tuple[str, ...]) -> list[Node]:
    if not node.has(*keys):
        return []
    return next((node.items(key) for key in keys if node.first(key).value is not None), [])


def _check_is_text(node: Node) -> None:
    if isinstance(node.get(*TEXT), str):
        if not node.has("start", "timestamp") and (key := _other_time(node)):
            cause = f'has a time as its "{key}", in an unknown unit'
            raise ValueError(f"{node.place} {cause}. {_KNOWN_SHAPES}")
    elif not any(node.get(key) == [] for key in (*SEGMENTS, *WORDS)):
        cause = 'has no "segments", "result", "words" or "text"'
        raise ValueError(f"{node.place} {cause}. {_KNOWN_SHAPES}")


def _seconds(node: Node, per_second: int) -> Seconds | None:
    return node.seconds(*_times(node), per_second)


def _times(node: Node) -> tuple[object, object]:
    start, end = node.get("start"), node.get("end")
    if isinstance(pair := node.get("timestamp"), list) and len(pair) == 2:
        start, end = pair
    elif end is None and None not in (start, duration := node.get("duration")):
        end = round(node.number(start) + node.number(duration), 6)
    return start, end


def _closed(nodes: list[Node]) -> Iterator[Node]:
    """Give an end to each that has only a start, like a chunk in which the audio was cut off."""
    for node, after in pairwise([*nodes, Node(None)]):
        start, end = _times(node)
        if start not in (None, "") and end is None:
            if (end := _times(after)[0]) is None:
                end = round(node.number(start) + _USUAL_WORD * len(_raw_text(node).split()), 3)
            times = {"timestamp": [start, end]} if node.has("timestamp") else {"end": end}
            node = node.with_fields(times)
        yield node
