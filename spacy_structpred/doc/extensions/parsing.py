"""Extensions that read a parse, whichever parser made it."""

import zlib
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span, Token

from spacy_structpred.doc.extensions.noun_chunks import chunks_in, whole_sentences
from spacy_structpred.doc.extensions.registration import register_getter, register_time_extension
from spacy_structpred.doc.offset_rows import BOUNDARY_MARGINS, N_BEST
from spacy_structpred.storage.pickles import by_name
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

    def __reduce__(self) -> tuple[Any, ...]:
        return by_name(ScoredTree), tuple(self)


def register_parser_extensions() -> None:
    register_time_extension()
    register_getter(Doc, "sentence_starts", sentence_starts)
    register_getter(Doc, "dependency_arcs", dependency_arcs)
    register_getter(Span, "dependency_arcs", dependency_arcs)
    register_getter(Span, "is_projective", is_projective)
    register_getter(Span, "n_best_trees", n_best_trees)
    register_getter(Span, "noun_chunks", chunks_in)
    register_getter(Token, "boundary_margin", boundary_margin)


def sentence_starts(doc: Doc) -> list[Token]:
    return [token for token in doc if token.is_sent_start]


def dependency_arcs(text: Doc | Span) -> list[Arc]:
    """The arcs with both ends in `text`, in the order of their dependents. A root has none."""
    if not len(text):
        return []
    span = around = text[:]
    heads = _heads_within(span)
    projective = projective_arcs(heads)
    is_connected = sum(head == i for i, head in enumerate(heads)) == 1
    if not (is_connected or all(projective)):
        # A word between the ends of an arc may hang from it by way of words outside the span.
        around = whole_sentences(span)
        projective = projective_arcs(_heads_within(around))
    return [
        Arc(token.head, token, token.dep_, projective[token.i - around.start])
        for i, token in enumerate(span)
        if heads[i] != i
    ]


def _heads_within(span: Span) -> list[int]:
    """A token whose head is outside counts as a root."""
    start, end = span.start, span.end
    return [(t.head.i if start <= t.head.i < end else t.i) - start for t in span]


def is_projective(span: Span) -> bool:
    return all(arc.is_projective for arc in dependency_arcs(span))


def n_best_trees(sentence: Span) -> list[ScoredTree]:
    """There are none once the sentence has been retokenized."""
    row = N_BEST.find(sentence.doc, sentence.start_char, sentence.end_char)
    # Older Docs have no checksum.
    if not row or list(row[1:]) not in ([], [token_checksum(sentence)]):
        return []
    trees = (ScoredTree(score, list(heads), list(labels)) for score, heads, labels in row[0])
    return [tree for tree in trees if len(tree.heads) == len(sentence)]


def token_checksum(sentence: Span) -> int:
    return zlib.crc32(str([len(token) for token in sentence]).encode())


def boundary_margin(token: Token) -> float | None:
    row = BOUNDARY_MARGINS.find(token.doc, token.idx)
    return row[0] if row and token.is_sent_start else None
