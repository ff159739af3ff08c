"""The words of a mention that can stand for its cluster elsewhere."""

from typing import NamedTuple

from spacy.tokens import Doc, Span


class Phrase(NamedTuple):
    """It holds no Span, so that a Doc's index may keep it."""

    start: int
    end: int
    text: str
    is_name: bool

    def span(self, doc: Doc) -> Span:
        return Span(doc, self.start, self.end)


def one_line(text: str) -> str:
    return " ".join(text.split())
