"""Turn text with annotation at character offsets into a Doc."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from itertools import accumulate, pairwise
from unicodedata import category, is_normalized, normalize

from spacy.tokens import Doc, Span
from spacy.util import filter_spans
from spacy.vocab import Vocab

from spacy_structpred.doc.multiwords import copy_multiwords

Tokenizer = Callable[[str], Doc]

# spaCy goes through all of a run without whitespace again for each mark that it takes off it.
_MOST_MARKS, _MARKS_IN_PART = 100, 20
_LONG_RUN = re.compile(rf"(?<!\S)\S{{{_MOST_MARKS},}}")


def tokenize(text: str, tokenizer: Tokenizer, cuts: Iterable[int] = ()) -> Doc:
    """Tokenize, and split any token that has one of `cuts` inside it."""
    doc = tokenizer(text)
    cuts = set(cuts)
    if not cuts:
        return doc
    bounds, spaces = _bounds(doc)
    return doc if cuts <= bounds else _cut_up(text, bounds | cuts, spaces, doc)


def tokenize_as_composed(text: str, tokenizer: Tokenizer) -> Doc:
    """Tokenizers do not take a combining accent for a letter. The Doc has `text` as it is."""
    if is_normalized("NFC", text):
        return _in_linear_time(text, tokenizer)
    composed = normalize("NFC", text)
    doc = _in_linear_time(composed, tokenizer)
    # Both texts are the same when fully decomposed, so places correspond by that length.
    own, other = (
        list(accumulate((len(normalize("NFD", character)) for character in each), initial=0))
        for each in (text, composed)
    )
    bounds, spaces = ({bisect_left(own, other[i]) for i in offsets} for offsets in _bounds(doc))
    return _cut_up(text, bounds, spaces, doc)


def _in_linear_time(text: str, tokenizer: Tokenizer) -> Doc:
    """Take a run of very many marks in parts."""
    cuts: list[int] = []
    for run in _LONG_RUN.finditer(text):
        marks = [i for i in range(*run.span()) if category(text[i])[0] in "PS"]
        if len(marks) > _MOST_MARKS:
            cuts += marks[_MARKS_IN_PART::_MARKS_IN_PART]
    if not cuts:
        return tokenizer(text)
    parts = [tokenizer(text[start:end]) for start, end in pairwise([0, *cuts, len(text)])]
    return Doc.from_docs(parts, ensure_whitespace=False, attrs=["NORM"])


def _bounds(doc: Doc) -> tuple[set[int], set[int]]:
    """The offsets at which tokens or their blanks start or end, and those of the blanks."""
    spaces = {token.idx + len(token) for token in doc if token.whitespace_}
    return {0} | spaces | {token.idx + len(token.text_with_ws) for token in doc}, spaces


def _cut_up(text: str, bounds: set[int], spaces: set[int], tokenized: Doc) -> Doc:
    extents = [extent for extent in pairwise(sorted(bounds)) if extent[0] not in spaces]
    words = [text[start:end] for start, end in extents]
    doc = Doc(tokenized.vocab, words, [end in spaces for _, end in extents])
    copy_multiwords(tokenized, doc)
    return doc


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


def join_tokens(doc: Doc, extents: Iterable[tuple[int, int]]) -> None:
    """Make one token of each stretch of characters."""
    spans = (span_at(doc, *extent) for extent in extents)
    if long_ones := filter_spans([span for span in spans if span and len(span) > 1]):
        with doc.retokenize() as retokenizer:
            for span in long_ones:
                retokenizer.merge(span)
