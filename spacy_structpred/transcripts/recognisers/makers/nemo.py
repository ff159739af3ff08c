"""The manifest that NVIDIA NeMo writes: a line for each recording, or for each part of one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from spacy_structpred.files.fields import Field, Record, record_text, values_of
from spacy_structpred.files.limits import too_long
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.transcripts.pieces.blanks import as_line
from spacy_structpred.transcripts.pieces.piece import Piece, Seconds, extent_of
from spacy_structpred.transcripts.pieces.word_times import timed_by
from spacy_structpred.transcripts.recognisers.node import Node

AUDIO = "audio_filepath"
_TEXT = "pred_text"  # Or with a model's name after it
_REFERENCE = "reference_text"
_UNKNOWN_TOKEN = "⁇"


@dataclass
class Recording:
    name: str
    pieces: list[Piece]
    parts: list[Record]  # The fields of each of its lines

    @property
    def fields(self) -> str:
        """As JSON, in which each value is as it was written."""
        if len(self.parts) == 1:
            return record_text(self.parts[0])
        parts = Field(None, f"[{', '.join(map(record_text, self.parts))}]")
        return record_text({AUDIO: Field.of(self.name), "parts": parts})


def is_own(node: Node) -> bool:
    return node.has(AUDIO) and any(key.startswith(_TEXT) for key in node.value)


def read(record: Record, options: ReadOptions) -> Recording:
    """The field `text` is the reference, which must not pass for the text of the document."""
    node = Node(values_of(record))
    if not is_own(node):
        raise ValueError(f'expected an object with an "{AUDIO}" and a "{_TEXT}"')
    name, text = node.text(AUDIO), node.text(options.text_column or _text_key(node))
    node = Node(node.value, name)  # For messages
    if len(text) > options.max_length:
        raise ValueError(too_long(options.max_length))
    start = node.number(node.get("offset") or 0)
    duration = node.get("duration")
    whole = node.seconds(0, duration) if duration else None
    own = _pieces(text, node, whole, node.name("speaker"))
    pieces = [_later(piece, start, node) for piece in own]
    names = {} if _REFERENCE in record else {"text": _REFERENCE}
    return Recording(name, pieces, [{names.get(key, key): field for key, field in record.items()}])


def is_hypothesis(node: Node) -> bool:
    """What `transcribe` returns in Python."""
    return node.has("y_sequence") and node.has("text")


def read_hypothesis(node: Node) -> list[Piece]:
    return _pieces(node.text("text"), node.field("timestamp", "timestep"), None, "")


def _pieces(text: str, times: Node, whole: Seconds | None, speaker: str) -> list[Piece]:
    segments, words = (_timed(times, kind) for kind in ("segment", "word"))
    line = as_line(
        text.replace(_UNKNOWN_TOKEN, " "), extent_of([*segments, *words]) or whole, speaker
    )
    return timed_by(timed_by(line, segments), words)


def whole_recordings(parts: Iterable[Recording], max_length: int) -> Iterator[Recording]:
    """Join the lines that follow each other in one audio file."""
    waiting, length = None, 0
    for part in parts:
        own_length = sum(len(piece.text) for piece in part.pieces)
        if waiting and waiting.name == part.name and _offset(waiting) < _offset(part):
            waiting.pieces += part.pieces
            waiting.parts += part.parts
            if (length := length + own_length) > max_length:
                raise ValueError(too_long(max_length))
            continue
        if waiting:
            yield waiting
        waiting, length = part if "offset" in part.parts[0] else None, own_length
        if not waiting:
            yield part
    if waiting:
        yield waiting


def _offset(recording: Recording) -> float:
    node = Node(values_of(recording.parts[-1]))
    return node.number(node.get("offset") or 0)


def _text_key(node: Node) -> str:
    keys = [key for key in node.value if key.startswith(_TEXT)]
    if len(keys) > 1 and _TEXT not in keys:
        raise ValueError(f"it has several texts. Choose one with --text-column: {', '.join(keys)}")
    return keys[0] if len(keys) == 1 else _TEXT


def _timed(node: Node, kind: str) -> list[Piece]:
    """Older versions count only frames, of a length that the file does not give."""
    keys = (key for key in (kind, f"timestamps_{kind}") if node.first(key).has("start"))
    return [
        Piece(each.text(kind), each.times("start", "end"), "", kind != "word")
        for each in node.items(next(keys, "timestamps"))
        if each.has(kind)
    ]


def _later(piece: Piece, offset: float, node: Node) -> Piece:
    """The times of a part count from its own start."""
    if not (offset and piece.seconds):
        return piece
    start, end = (round(time + offset, 6) for time in piece.seconds)
    return piece.replace(seconds=node.seconds(start, end))
