"""Extensions that read a parse, whichever parser made it."""

from typing import NamedTuple

from spacy.tokens import Doc, Span, Token

from spacy_structpred.annotation.doc_keys import BOUNDARY_MARGINS, N_BEST
from spacy_structpred.annotation.extensions import find_row, register_getter
from spacy_structpred.annotation.times import register_time_extension
from spacy_structpred.text.trees import projective_arcs


class Arc(NamedTuple):
    head: Token
    dependent: Token
    label: str
    is_projective: bool


class ScoredTree(NamedTuple):
    """A head and a label for each token of a sentence. Heads count from its first token."""

    score: float
    heads: list[int]
    labels: list[str]


def register_parser_extensions() -> None:
    register_time_extension()
    register_getter(Doc, "sentence_starts", sentence_starts)
    register_getter(Doc, "dependency_arcs", dependency_arcs)
    register_getter(Span, "dependency_arcs", dependency_arcs)
    register_getter(Span, "is_projective", is_projective)
    register_getter(Span, "n_best_trees", n_best_trees)
    register_getter(Token, "boundary_margin", boundary_margin)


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


def n_best_trees(sentence: Span) -> list[ScoredTree]:
    row = find_row(sentence.doc, N_BEST, sentence.start_char, sentence.end_char)
    trees = (
        [ScoredTree(score, list(heads), list(labels)) for score, heads, labels in row[0]]
        if row
        else []
    )
    return [tree for tree in trees if len(tree.heads) == len(sentence)]


def boundary_margin(token: Token) -> float | None:
    row = find_row(token.doc, BOUNDARY_MARGINS, token.idx)
    return row[0] if row and token.is_sent_start else None
