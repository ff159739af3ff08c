"""IBM Watson Speech to Text, with `timestamps`. Without them, its results read as Google's."""

from spacy_structpred.formats.recognisers.node import Node
from spacy_structpred.formats.recognisers.speaker_times import with_speakers
from spacy_structpred.formats.transcript import Piece
from spacy_structpred.formats.word_times import as_line, timed_by


def is_own(node: Node) -> bool:
    return node.first("results").first("alternatives").has("timestamps")


def read(node: Node) -> list[Piece]:
    pieces = []
    for result in node.items("results"):
        if result.get("final") is not False:
            best = result.first("alternatives")
            words = list(map(_word, best.items("timestamps")))
            pieces += timed_by(as_line(best.optional_text("transcript")), words)
    labels = node.items("speaker_labels")
    return with_speakers(
        pieces, ((each.number(each.get("from")), each.name("speaker")) for each in labels)
    )


def _word(node: Node) -> Piece:
    match node.value:
        case [str(text), start, end]:
            return Piece(text, node.seconds(start, end), starts_line=False)
    raise ValueError(f"{node.place} is not a word with its start and its end")
