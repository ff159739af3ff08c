"""The sentences around a span, found without going through the whole Doc."""

from collections.abc import Iterator

from spacy.tokens import Doc, Span


def whole_sentences(text: Doc | Span) -> Span:
    """From the start of the first sentence that `text` is in, to the end of the last."""
    doc, start, end = text.doc, text[0].i, text[-1].i + 1
    while start > 0 and not doc[start].is_sent_start:
        start -= 1
    while end < len(doc) and not doc[end].is_sent_start:
        end += 1
    return doc[start:end]


def sentences_around(text: Doc | Span) -> Iterator[Span]:
    if len(text):
        whole = whole_sentences(text)
        starts = [whole.start, *(token.i for token in whole[1:] if token.is_sent_start)]
        for start, end in zip(starts, [*starts[1:], whole.end]):
            yield text.doc[start:end]
