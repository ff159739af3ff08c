"""From a recogniser's result to a Doc: find its maker, and read its pieces."""

import re
from collections.abc import Callable
from types import ModuleType

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.files.options import ReadOptions
from spacy_structpred.transcripts.pieces.docs import make_doc
from spacy_structpred.transcripts.pieces.piece import Piece, extent_of, text_of
from spacy_structpred.transcripts.pieces.word_times import with_gaps_timed
from spacy_structpred.transcripts.recognisers.failures import error_in, failure_of
from spacy_structpred.transcripts.recognisers.json_text import text_length
from spacy_structpred.transcripts.recognisers.makers import (
    amazon,
    assemblyai,
    deepgram,
    google,
    ibm,
    openai,
    rev,
    segments,
    speechmatics,
    vosk,
    whisper_cpp,
    youtube,
)
from spacy_structpred.transcripts.recognisers.node import Node
from spacy_structpred.transcripts.recognisers.tidying import tidied

_MAKERS = (whisper_cpp, rev, youtube, speechmatics, amazon, deepgram, google, assemblyai)
_STREAMS = (speechmatics, amazon, assemblyai, deepgram, ibm, google, rev, openai, vosk)
_N_MESSAGES_JUDGED = 1000
_SURROGATE = re.compile("[\ud800-\udfff]")
_SILENCES: tuple[object, ...] = ({}, [])  # Millions of them fit into a small file.


def maker_of(node: Node) -> ModuleType | None:
    """Of a whole response."""
    return next((maker for maker in _MAKERS if maker.is_own(node)), None)


def maker_of_stream(messages: list[Node]) -> ModuleType | None:
    judged = messages[:_N_MESSAGES_JUDGED]
    return next((maker for maker in _STREAMS if any(map(maker.is_message, judged))), None)


def pieces_of(node: Node, report: Callable[[str], None]) -> list[Piece]:
    """`report` is told if a stream broke off after some final results."""
    if node.first().value in _SILENCES:
        node = Node([item for item in node.value if item not in _SILENCES])
    messages = node.items() if isinstance(node.value, list) else [node]
    if maker := maker_of_stream(messages):
        return _read_stream(maker, messages, report)
    if failure := failure_of(node) or failure_of(node.first()):
        raise ValueError(failure)
    if maker := maker_of(node):
        return list(maker.read(node))
    if maker_of(node.first()):
        return [piece for response in messages for piece in pieces_of(response, report)]
    return segments.read(node)


def doc_of(pieces: list[Piece], nlp: Language, options: ReadOptions) -> Doc:
    check_characters(all_text(pieces))
    return make_doc(tidied(with_gaps_timed(pieces, extent_of(pieces))), nlp, options)


def all_text(pieces: list[Piece]) -> str:
    return text_of(pieces) + "".join({piece.speaker for piece in pieces})


def is_text(text: str) -> bool:
    return text.isascii() or not _SURROGATE.search(text)


def check_characters(text: str) -> None:
    """While it is read, since no writer could encode it."""
    if not is_text(text):
        raise ValueError("it has half of a surrogate pair, which is no character")


def _read_stream(
    maker: ModuleType, messages: list[Node], report: Callable[[str], None]
) -> list[Piece]:
    finals, error, has_open_text = [], "", False
    for message in messages:
        for result, is_final in maker.results(message):
            if not is_final:
                has_open_text = has_open_text or bool(text_length(result.value))
                continue
            finals.append(result)
            if _is_transcribed(result):
                has_open_text = False
            if error and text_length(result.value):
                error = ""  # The stream went on.
        error = error_in(message) or error
    pieces: list[Piece] = maker.read_finals(finals)
    if error and not pieces:
        raise ValueError(f"it has no transcript, but {error}")
    if has_open_text and not pieces:
        raise ValueError("it has only partial results. The stream ended before any was final")
    if error:
        report(f"the transcript may lack its end, because the stream stopped with {error}")
    return pieces


def _is_transcribed(result: Node) -> bool:
    """It may be empty, if the partial results were only noise. Others are labels or times."""
    texts = ("text", "transcript", "alternatives", "Alternatives", "elements", "results", "channel")
    return result.has(*texts)
