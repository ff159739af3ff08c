"""Keep mentions, quotes and speaker turns on their words when tokens are merged or split.

spaCy leaves a span group's token numbers as they were, so its spans slide onto other words or
off the end of the Doc. Their character offsets stay right, and give the new numbers.
"""

import struct
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib import import_module
from typing import Any

import srsly
from spacy.tokens import Doc, Span, SpanGroup
from spacy.tokens._retokenize import Retokenizer

from spacy_structpred.doc.keys import QUOTES, SPEAKERS
from spacy_structpred.doc.span_keys import cluster_keys, prefix_of
from spacy_structpred.doc.span_watch import note_change

# The groups that hold stretches of text, and not mentions.
RUN_KEYS = (SPEAKERS, QUOTES)
# In a group's attrs: the length of the Doc that its token numbers are for. It shows
# retokenizing that was done in a process without this package.
_N_TOKENS = "structpred_n_tokens"
# A span in spaCy's files: id, kb_id, label, start, end, start_char, end_char.
_STORED_SPAN = struct.Struct(">QQQllll")


def set_spans(doc: Doc, key: str, spans: Iterable[Span]) -> None:
    follow_retokenizing()
    doc.spans[key] = SpanGroup(doc, name=key, attrs={_N_TOKENS: len(doc)}, spans=list(spans))


def get_spans(doc: Doc, key: str) -> Sequence[Span]:
    group = doc.spans.get(key)
    if group is None:
        return ()
    if group.attrs.get(_N_TOKENS, len(doc)) != len(doc):
        _realign(doc, key)
    return group


def bring_up_to_date(doc: Doc) -> Doc:
    """Call before spaCy itself reads the groups, to copy or to save them."""
    for key in _own_keys(doc):
        get_spans(doc, key)
    return doc


@cache
def follow_retokenizing() -> None:
    """spaCy tells nobody that it has retokenized, and then cannot even save the Doc."""
    import_module("spacy.tokens.doc").Retokenizer = _RealigningRetokenizer  # type: ignore


class _RealigningRetokenizer(Retokenizer):
    def __init__(self, doc: Doc) -> None:
        super().__init__(doc)
        self._doc = doc

    def __exit__(self, *exception: Any) -> None:
        try:
            super().__exit__(*exception)
        finally:
            for key in _own_keys(self._doc):
                _realign(self._doc, key)


def _own_keys(doc: Doc) -> list[str]:
    return cluster_keys(doc.spans, prefix_of(doc)) + [key for key in RUN_KEYS if key in doc.spans]


def _realign(doc: Doc, key: str) -> None:
    """In place, because the user may hold the group."""
    group = doc.spans[key]
    spans = list(_realigned(group, may_stretch=key in RUN_KEYS))
    attrs = group.attrs | {_N_TOKENS: len(doc)}
    group.from_bytes(SpanGroup(doc, name=group.name, spans=spans).to_bytes())
    group.attrs = attrs
    note_change(doc)


def _realigned(group: SpanGroup, may_stretch: bool) -> Iterator[Span]:
    """A merged token belongs to the turn or the quote in which it starts.

    A mention that is now a part of a token is dropped: `her scarf` does not mean what `her` did.
    """
    doc = group.doc
    # A span past the Doc's end cannot be taken out of its group, but it can be written.
    for stored in srsly.msgpack_loads(group.to_bytes())["spans"]:
        span_id, kb_id, label, _, _, start_char, end_char = _STORED_SPAN.unpack(stored)
        start, end = (
            bisect_left(range(len(doc)), offset, key=lambda i: doc[i].idx)
            for offset in (start_char, end_char)
        )
        span = Span(doc, start, end, label, kb_id=kb_id, span_id=span_id)
        if (span.start_char, span.end_char) == (start_char, end_char) or (
            may_stretch and len(span)
        ):
            yield span
