"""IBM Watson Speech to Text: a response, a job with responses, or the messages of a stream."""

import re
from collections.abc import Iterator

from spacy_structpred.transcripts.pieces.blanks import as_line, respaced
from spacy_structpred.transcripts.pieces.piece import Piece
from spacy_structpred.transcripts.pieces.word_times import timed_by
from spacy_structpred.transcripts.recognisers.node import Node
from spacy_structpred.transcripts.recognisers.order import with_speakers

_JAPANESE_HESITATION = re.compile(r"(?<!\S)D_[\u30a0-\u30ff]+")


def is_message(node: Node) -> bool:
    return _is_response(node) or _is_job(node) or node.value == {"state": "listening"}


def results(message: Node) -> Iterator[tuple[Node, bool]]:
    """The speakers may come in later messages, and each label overrides an earlier one."""
    for response in message.items("results") if _is_job(message) else [message]:
        for result in response.items("results"):
            yield result, result.get("final") is not False
        yield from ((label, True) for label in response.items("speaker_labels"))


def read_finals(finals: list[Node]) -> list[Piece]:
    pieces, starts = [], []
    for result in finals:
        if result.has("speaker"):
            starts.append((result.number(result.get("from")), result.name("speaker")))
        else:
            best = result.first("alternatives")
            text = respaced(_JAPANESE_HESITATION.sub("", best.optional_text("transcript")))
            words = map(_word, best.items("timestamps"))
            spoken = [word for word in words if not _JAPANESE_HESITATION.match(word.text)]
            pieces += timed_by(as_line(text), spoken)
    return with_speakers(pieces, starts)


def _is_response(node: Node) -> bool:
    result = node.first("results")
    return (
        (node.has("result_index") and node.has("results"))
        or (result.has("final") and result.has("alternatives"))
        or result.first("alternatives").has("timestamps")
    )


def _is_job(node: Node) -> bool:
    return _is_response(node.first("results"))


def _word(node: Node) -> Piece:
    match node.value:
        case [str(text), start, end]:
            return Piece(text, node.seconds(start, end), starts_line=False)
    raise ValueError(f"{node.place} is not a word with its start and its end")
