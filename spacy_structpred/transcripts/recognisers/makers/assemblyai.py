"""AssemblyAI, which has the shape of Whisper's JSON but counts in milliseconds."""

from collections.abc import Iterator

from spacy_structpred.transcripts.pieces.blanks import as_line
from spacy_structpred.transcripts.pieces.piece import Piece, extent_of
from spacy_structpred.transcripts.pieces.word_times import timed_by
from spacy_structpred.transcripts.recognisers.makers import segments
from spacy_structpred.transcripts.recognisers.node import Node, as_time

_PARTS = ("utterances", "words", "sentences", "paragraphs")
_MILLISECONDS = 1000
_IMPOSSIBLE_WORD = 10  # No word takes so many seconds, and none so few milliseconds.
_MESSAGES_OF_V2 = ("SessionBegins", "PartialTranscript", "FinalTranscript", "SessionTerminated")
_NO_SPEAKERS = ("UNKNOWN", "PENDING")


def is_own(node: Node) -> bool:
    """A list of its words names no maker, but their times show the unit."""
    if node.has("audio_url") and node.has("status") and not node.has("segments"):
        return True
    parts = _parts(node)
    if not (parts and (node.has("status") or parts[0].has("confidence"))):
        return False
    for part in parts:
        if not (isinstance(part.get("text"), str) and _is_whole(part.get("start"))):
            return False
    starts, ends = ([as_time(part.get(k)) or 0 for part in parts] for k in ("start", "end"))
    n_words = sum(len(part.text("text").split()) for part in parts)
    return sum(ends) - sum(starts) > _IMPOSSIBLE_WORD * n_words


def read(node: Node) -> list[Piece]:
    parts = _parts(node)
    if len({part.name("channel") for part in parts}) > 1:
        return segments.read_list(parts, _MILLISECONDS)
    return segments.read(node, _MILLISECONDS)


def is_message(node: Node) -> bool:
    return (
        node.get("message_type") in _MESSAGES_OF_V2
        or (node.has("end_of_turn") and node.has("words", "turn_order"))
        or (node.get("type") == "Begin" and not node.has("text"))
    )


def results(message: Node) -> Iterator[tuple[Node, bool]]:
    if message.has("end_of_turn", "revisions"):
        yield message, message.get("end_of_turn") is not False
    elif (kind := message.name("message_type")).endswith("Transcript"):
        yield message, kind == "FinalTranscript"


def read_finals(finals: list[Node]) -> list[Piece]:
    """A turn may come a second time with its formatting, and a third with other speakers."""
    turns: list[Node] = []
    places: dict[str, int] = {}
    for message in finals:
        for revision in message.items("revisions"):
            if (place := places.get(revision.name("turn_order"))) is not None:
                turns[place] = _revised(turns[place], revision)
        if not message.has("revisions"):
            order = message.name("turn_order")
            if order in places and _is_repeated(turns[places[order]], message):
                turns[places[order]] = message
            else:
                places[order] = len(turns)
                turns.append(message)
    return [piece for turn in turns for piece in _read_turn(turn)]


def _is_repeated(earlier: Node, turn: Node) -> bool:
    """Each session counts its turns from 0."""
    is_formatted_now = turn.get("turn_is_formatted") and not earlier.get("turn_is_formatted")
    return turn.has("turn_order") and bool(is_formatted_now or earlier.value == turn.value)


def _revised(turn: Node, revision: Node) -> Node:
    words = revision.get("words") or turn.get("words")
    return turn.with_fields(revision.value | {"words": words})


def _read_turn(turn: Node) -> list[Piece]:
    words = [
        Piece(
            word.text("text"),
            word.times("start", "end", per_second=_MILLISECONDS),
            _speaker(word),
            starts_line=False,
        )
        for word in turn.items("words")
    ]
    window = turn.times("audio_start", "audio_end", per_second=_MILLISECONDS)
    text = turn.optional_text("transcript", "text")
    return timed_by(as_line(text, extent_of(words) or window, _speaker(turn)), words)


def _speaker(node: Node) -> str:
    name = node.name("speaker", "speaker_label")
    return "" if name in _NO_SPEAKERS else name


def _is_whole(time: object) -> bool:
    number = as_time(time)
    return number is not None and number.is_integer()


def _parts(node: Node) -> list[Node]:
    if isinstance(node.value, list):
        return node.items()
    return next((node.items(key) for key in _PARTS if node.first(key).value), [])
