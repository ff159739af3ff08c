"""Read a recogniser's output line by line, as it comes: text, or JSON messages."""

import json
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import FormatError, Line, decoded
from spacy_structpred.transcripts.clocks import seconds
from spacy_structpred.transcripts.pieces.piece import Piece, extent_of, text_of
from spacy_structpred.transcripts.pieces.word_times import with_gaps_timed
from spacy_structpred.transcripts.recognisers.failures import error_in
from spacy_structpred.transcripts.recognisers.json_text import EVENT_FRAME, parsed
from spacy_structpred.transcripts.recognisers.node import Node
from spacy_structpred.transcripts.recognisers.results import (
    all_text,
    check_characters,
    maker_of_stream,
    pieces_of,
)
from spacy_structpred.transcripts.recognisers.tidying import tidied
from spacy_structpred.transcripts.speaker_labels import find_labels
from spacy_structpred.transcripts.timed_text.layouts import CHATTER, TURN_ENDS, Layout

LONGEST_MESSAGE = 1_000_000  # In characters
_RESULTS_KEPT = 8  # A maker may send a result again, or give its times in an earlier one.
_STARTS_JSON = re.compile(r"\{|\[\s*(?:\{|$)")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")


class Message(NamedTuple):
    final: list[Piece]
    partial: str = ""  # It replaces the one before it.
    is_break: bool = False  # A blank line between lines of text


def messages_in(lines: Iterable[Line], path: Path, options: ReadOptions) -> Iterator[Message]:
    """`lines` are `raw_lines`. A bad one goes to `options.on_error`, and costs no other."""
    reader = _Reader(options)
    for number, text in _whole_messages(lines):
        try:
            list(decoded([(number, text)], path, options.encoding))
            if len(text) > LONGEST_MESSAGE:
                raise ValueError(f"it is longer than {LONGEST_MESSAGE:,} characters")
            yield from reader.read(text)
        except FormatError as error:
            options.on_error(error)
        except json.JSONDecodeError as error:
            options.on_error(FormatError(path, number, f"not JSON ({error.msg})"))
        except (ValueError, RecursionError) as error:
            cause = str(error).partition(". We know")[0].replace("the file", "it")
            options.on_error(FormatError(path, number, cause))


def _whole_messages(lines: Iterable[Line]) -> Iterator[Line]:
    """Vosk indents its JSON. Such a message has a lone brace at each end."""
    begun: list[str] = []
    first = size = 0
    for number, line in lines:
        is_inside = line[:1].isspace() or line[:1] in ("", "}", "]", '"')
        if begun and not (is_inside and size <= LONGEST_MESSAGE):
            yield first, "\n".join(begun)
            begun = []
        if begun:
            begun.append(line)
            size += len(line) + 1
            if line.rstrip() == "}":
                yield first, "\n".join(begun)
                begun = []
        elif line.rstrip() == "{":
            first, begun, size = number, [line], 0
        else:
            yield number, line
    if begun:
        yield first, "\n".join(begun)


class _Reader:
    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._is_json = self._has_turn_ended = False
        self._maker: ModuleType | None = None
        self._finals: deque[Node] = deque(maxlen=_RESULTS_KEPT)
        self._partial = self._speaker = ""

    def read(self, text: str) -> Iterator[Message]:
        inner = EVENT_FRAME.sub("", text).strip()
        is_frame = inner != text.strip() and (self._is_json or text.startswith("event:"))
        if _STARTS_JSON.match(inner) or (self._is_json and inner):
            node = Node(parsed(inner, LONGEST_MESSAGE))
            for each in node.items() if maker_of_stream([node.first()]) else [node]:
                message = self._message(each)
                self._is_json = True
                yield message._replace(final=list(map(self._with_speaker, message.final)))
        elif not (self._is_json or is_frame or CHATTER.match(inner)):
            yield Message(self._line(text)) if text.strip() else Message([], is_break=True)

    def _with_speaker(self, piece: Piece) -> Piece:
        """Without one, the last goes on."""
        self._speaker = piece.speaker if piece.speaker or piece.starts_turn else self._speaker
        return piece.replace(speaker=self._speaker)

    def _line(self, text: str) -> list[Piece]:
        """Whisper prints the times of a segment before it, and whisper.cpp may colour it."""
        text, times = _COLOUR.sub("", text), None
        if match := Layout.RANGES.match(text.strip()):
            start, end = (seconds(match[name].rstrip("s")) for name in ("start", "end"))
            text, times = match["text"], (start, max(start, end))
        if self._options.speaker_lines and (label := find_labels([text] * 2)[0]):
            text, self._speaker = text[label.end :], label.name
        said, starts_turn = text.rstrip().removesuffix(TURN_ENDS), self._has_turn_ended
        self._has_turn_ended = said != text.rstrip() or (starts_turn and not said)
        return [Piece(said, times, self._speaker, starts_turn=starts_turn)]

    def _message(self, node: Node) -> Message:
        if error := error_in(node):
            raise ValueError(f"the recogniser reports {error}")
        self._maker = maker_of_stream([node]) or self._maker
        results = list(self._maker.results(node)) if self._maker else []
        if not results and (not self._maker or node.has("text")):
            return Message(_tidied(pieces_of(node, _ignore)))
        final: list[Piece] = []
        partials = []
        for result, is_final in results:
            if is_final:
                final += self._new_pieces(result)
                self._partial = ""
            else:
                partials.append(self._partial_text(result))
        check_characters("".join(partials))
        self._partial = " ".join(partials) if partials else self._partial
        return Message(_tidied(final), self._partial)

    def _new_pieces(self, result: Node) -> list[Piece]:
        """What the result adds to the last few. It adds nothing if it revises one of them."""
        assert self._maker
        read: Callable[[list[Node]], list[Piece]] = self._maker.read_finals
        alone, before = read([result]), read(list(self._finals))
        together = read([*self._finals, result])
        self._finals.append(result)
        if _texts(together[: len(before)]) == _texts(before):
            return together[len(before) :]
        return alone if len(together) == len(before) + len(alone) else []

    def _partial_text(self, result: Node) -> str:
        assert self._maker
        if isinstance(delta := result.get("delta"), str):  # OpenAI's add up.
            return (self._partial + delta)[-LONGEST_MESSAGE:]
        if isinstance(partial := result.get("partial"), str):
            return partial
        return text_of(_tidied(self._maker.read_finals([result])))


def _texts(pieces: list[Piece]) -> list[str]:
    return [piece.text.strip() for piece in pieces]


def _tidied(pieces: list[Piece]) -> list[Piece]:
    check_characters(all_text(pieces))
    return tidied(with_gaps_timed(pieces, extent_of(pieces)))


def _ignore(problem: str) -> None:
    """Errors have been reported before."""
