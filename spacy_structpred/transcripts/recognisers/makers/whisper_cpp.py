"""whisper.cpp, with the times of its tokens if it was run with `--output-json-full`."""

import codecs
import re

from spacy_structpred.transcripts.pieces.blanks import as_line, spaced
from spacy_structpred.transcripts.pieces.piece import Piece, extent_of
from spacy_structpred.transcripts.pieces.word_times import timed_by
from spacy_structpred.transcripts.recognisers.joining import end_to_end
from spacy_structpred.transcripts.recognisers.node import Node

_SPECIAL_TOKEN = re.compile(r"\[_\w+\]|<\|.*\|>")
_UNKNOWN_SPEAKER = "?"


def is_own(node: Node) -> bool:
    return node.get("transcription") == [] or node.first("transcription").has("offsets")


def read(node: Node) -> list[Piece]:
    segments = node.items("transcription")
    lines = _decoded(list(map(_piece, segments)))
    is_change = False
    for i, (line, segment) in enumerate(zip(lines, segments)):
        if is_change and line.text.strip():
            lines[i], is_change = line.replace(starts_turn=True), False
        is_change |= segment.get("speaker_turn_next") is True
    texts = [line.text for line in lines]
    # With `--max-len 1` each token is a segment, and may be only a part of a word.
    if any(text.startswith(" ") for text in texts) and all(len(t.split()) < 2 for t in texts):
        return spaced(lines)
    read_lines = [_read_segment(line, segment) for line, segment in zip(lines, segments)]
    return end_to_end(texts, read_lines, has_cut_words=True)


def _read_segment(line: Piece, segment: Node) -> list[Piece]:
    tokens = (_piece(token, starts_line=False) for token in segment.items("tokens"))
    words = _decoded([token for token in tokens if not _SPECIAL_TOKEN.fullmatch(token.text)])
    return timed_by([line.replace(text=own.text) for own in as_line(line.text)], words)


def _piece(node: Node, starts_line: bool = True) -> Piece:
    offsets, speaker = node.field("offsets"), node.name("speaker")
    seconds = node.seconds(offsets.get("from"), offsets.get("to"), per_second=1000)
    speaker = "" if speaker == _UNKNOWN_SPEAKER else speaker
    return Piece(node.text("text"), seconds, speaker, starts_line)


def _decoded(pieces: list[Piece]) -> list[Piece]:
    """A token or a segment may end inside a character, which then goes to the one that ends it."""
    data = [piece.text.encode(errors="surrogateescape") for piece in pieces]
    if b"".join(data).decode(errors="ignore").isascii():
        return pieces  # Any other bytes are of another encoding, which is reported.
    decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
    decoded: list[Piece] = []
    parts: list[Piece] = []
    for piece, own in zip(pieces, data):
        parts.append(piece)
        text = decoder.decode(own)
        decoded.append(piece.replace(text=text, seconds=extent_of(parts) if text else None))
        if text or not own:
            parts = []
    return decoded
