"""Extensions that read a parse, whichever parser made it."""

from typing import NamedTuple

from spacy.tokens import Doc, Span, Token

from spacy_structpred.pipeline.extensions import register_getter
from spacy_structpred.trees import projective_arcs


class Arc(NamedTuple):
    head: Token
    dependent: Token
    label: str
    is_projective: bool


def register_parser_extensions() -> None:
    register_getter(Doc, "sentence_starts", sentence_starts)
    register_getter(Doc, "dependency_arcs", dependency_arcs)
    register_getter(Span, "dependency_arcs", dependency_arcs)
    register_getter(Span, "is_projective", is_projective)


def sentence_starts(doc: Doc) -> list[Token]:
    return [token for token in doc if token.is_sent_start]


def dependency_arcs(text: Doc | Span) -> list[Arc]:
    """The arcs with both ends in `text`, in the order of their dependents. A root has none."""
    if not len(text):
        return []
    doc, first, last = text.doc, text[0].i, text[-1].i
    # Whether an arc is projective depends on its whole sentence.
    start, end = first, last + 1
    while start > 0 and not doc[start].is_sent_start:
        start -= 1
    while end < len(doc) and not doc[end].is_sent_start:
        end += 1
    heads = [(t.head.i if start <= t.head.i < end else t.i) - start for t in doc[start:end]]
    projective = projective_arcs(heads)
    return [
        Arc(token.head, token, token.dep_, projective[token.i - start])
        for token in text
        if token.head.i != token.i and first <= token.head.i <= last
    ]


def is_projective(span: Span) -> bool:
    return all(arc.is_projective for arc in dependency_arcs(span))
