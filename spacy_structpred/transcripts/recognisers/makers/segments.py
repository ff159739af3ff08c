"""A text with segments or words, each with its `start` and `end`.

Whisper, WhisperX, OpenAI's API, Vosk, Hugging Face, parakeet-mlx, AssemblyAI and
youtube-transcript-api write variants of this shape.
"""

from collections.abc import Iterator

from spacy_structpred.transcripts.pieces.blanks import as_line, respaced, spaced
from spacy_structpred.transcripts.pieces.piece import Piece
from spacy_structpred.transcripts.pieces.word_times import timed_by
from spacy_structpred.transcripts.recognisers.joining import end_to_end
from spacy_structpred.transcripts.recognisers.makers.timed_nodes import (
    SEGMENTS,
    SPEAKER,
    WORDS,
    check_is_text,
    raw_text,
    read_words,
    seconds_of,
    with_end,
)
from spacy_structpred.transcripts.recognisers.node import Node
from spacy_structpred.transcripts.recognisers.order import by_channel, interleaved, with_speakers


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
        check_is_text(node)
    speaker = node.name(*SPEAKER) or speaker
    pieces: list[Piece] = []
    if segments:
        pieces = read_list(segments, per_second, speaker, _has_cut_words(node, segments))
    pieces = pieces or _own_line(node, per_second, speaker)
    if words and not any(map(_words_of, segments)):
        own_words = read_words(words, per_second, speaker)
        pieces = timed_by(pieces, own_words) if pieces else spaced(own_words)
    return with_speakers(pieces, _starts(turns, per_second)) if turns else pieces


def read_list(
    nodes: list[Node], per_second: int = 1, speaker: str = "", has_cut_words: bool = False
) -> list[Piece]:
    names = [node.name("channel") for node in nodes]
    if len(set(names)) > 1 and all(names):
        channels = by_channel(zip(names, nodes)).items()
        return interleaved((name, read_list(own, per_second, speaker)) for name, own in channels)
    if nodes and all(node.has("word") for node in nodes):
        return spaced(read_words(nodes, per_second, speaker))
    lines = [read(with_end(nodes, i), per_second, speaker) for i in range(len(nodes))]
    return end_to_end(list(map(raw_text, nodes)), lines, has_cut_words)


def _words_of(node: Node) -> list[Node]:
    """The `tokens` of parakeet-mlx are timed parts of words. Whisper's are numbers."""
    has_timed_tokens = node.has("start") and node.first("tokens").has("start")
    return _first_list(node, (*WORDS, "tokens") if has_timed_tokens else WORDS)


def _has_cut_words(node: Node, segments: list[Node]) -> bool:
    """whisper.cpp's server cuts segments inside words. In other files, a blank may be missing."""
    if segments[0].first("words").has("t_dtw"):
        return True
    texts = raw_text(node), "".join(map(raw_text, segments))
    return len({text.replace("\n", "").strip() for text in texts}) == 1


def _own_line(node: Node, per_second: int, speaker: str) -> list[Piece]:
    text = respaced(raw_text(node)) if node.first("result").has("word") else raw_text(node)
    return as_line(text, seconds_of(node, per_second), speaker) if text else []


def _starts(turns: list[Node], per_second: int) -> Iterator[tuple[float, str]]:
    """insanely-fast-whisper lists the chunks again with their speakers, perhaps not to the end."""
    for i, turn in enumerate(turns):
        if seconds := seconds_of(with_end(turns, i), per_second):
            yield seconds[0], turn.name(*SPEAKER)


def _first_list(node: Node, keys: tuple[str, ...]) -> list[Node]:
    for key in keys if node.has(*keys) else ():
        if node.first(key).value is not None:
            return node.items(key)
    return []
