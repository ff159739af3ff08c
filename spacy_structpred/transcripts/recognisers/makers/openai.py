"""The events of OpenAI's streams. Its whole responses have the shape of Whisper's."""

from collections.abc import Iterator

from spacy_structpred.transcripts.pieces.blanks import as_line
from spacy_structpred.transcripts.pieces.piece import Piece
from spacy_structpred.transcripts.recognisers.makers import segments
from spacy_structpred.transcripts.recognisers.node import Node

_OF_FILE = "transcript.text."
_OF_SESSION = "conversation.item.input_audio_transcription."
_OF_AUDIO = "input_audio_buffer."
_SESSION_STARTS = ("session.created", "transcription_session.created")


def is_message(node: Node) -> bool:
    return node.name("type").startswith((_OF_FILE, _OF_SESSION, _OF_AUDIO, *_SESSION_STARTS))


def results(message: Node) -> Iterator[tuple[Node, bool]]:
    kind = message.name("type")
    if kind.startswith((_OF_FILE, _OF_SESSION, _OF_AUDIO)) and not kind.endswith(".failed"):
        yield message, not kind.endswith(".delta")


def read_finals(finals: list[Node]) -> list[Piece]:
    """An item of a session may be transcribed after a later one. Each file is one item."""
    items: dict[str | int, list[Node]] = {}
    n_files = 0
    for event in finals:
        items.setdefault(event.name("item_id") or n_files, []).append(event)
        n_files += event.get("type") == f"{_OF_FILE}done"
    return [piece for events in items.values() for piece in _read_item(events)]


def _read_item(events: list[Node]) -> list[Piece]:
    """Its last event has the whole text again, without the times and speakers of its segments."""
    if own := [event for event in events if event.name("type").endswith(".segment")]:
        return segments.read_list(own)
    fields = Node({key: value for event in events for key, value in event.value.items()})
    seconds = fields.times("audio_start_ms", "audio_end_ms", per_second=1000)
    return as_line(fields.optional_text("transcript", "text"), seconds)
