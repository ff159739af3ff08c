"""Turn text with annotation at character offsets into a Doc."""

import re
from collections.abc import Callable, Iterable
from itertools import pairwise

from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

Tokenizer = Callable[[str], Doc]


def tokenize(text: str, tokenizer: Tokenizer, cuts: Iterable[int] = ()) -> Doc:
    """Tokenize, and split any token that has one of `cuts` inside it."""
    doc = tokenizer(text)
    cuts = set(cuts)
    if not cuts:
        return doc
    starts = {token.idx for token in doc}
    spaces = {token.idx + len(token) for token in doc if token.whitespace_}
    bounds = starts | {token.idx + len(token) for token in doc} | {len(text)}
    if cuts <= bounds:
        return doc
    extents = [extent for extent in pairwise(sorted(bounds | cuts)) if extent[0] not in spaces]
    words = [text[start:end] for start, end in extents]
    return Doc(doc.vocab, words, [end in spaces for _, end in extents])


def split_at_whitespace(text: str, vocab: Vocab) -> Doc:
    tokens = re.findall(r"(\S+)( ?)|(\s+)", text)
    words = [word or whitespace for word, _, whitespace in tokens]
    return Doc(vocab, words, [bool(space) for _, space, _ in tokens])


def without_blanks(text: str, start: int, end: int) -> tuple[int, int]:
    """Move both offsets inward past whitespace."""
    part = text[start:end]
    start += len(part) - len(part.lstrip())
    return start, start + len(part.strip())


def span_at(doc: Doc, start: int, end: int, label: str = "") -> Span:
    return doc.char_span(start, end, label, alignment_mode="expand")
