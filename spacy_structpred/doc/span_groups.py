"""Keep mentions, quotes and speaker turns on their words when tokens are merged or split.

spaCy leaves a span group's token numbers as they were, so its spans slide onto other words or
off the end of the Doc. Their character offsets stay right, and give the new numbers.
"""

import struct
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib import import_module
from operator import attrgetter
from typing import Any

import srsly
from spacy.tokens import Doc, Span, SpanGroup, Token
from spacy.tokens._retokenize import Retokenizer

from spacy_structpred.doc import keys
from spacy_structpred.doc.keys import (
    DEFAULT_SPAN_PREFIX,
    NOTES,
    OWN_QUOTES,
    PREFIX_NOTE,
    QUOTES,
    SPAN_PREFIX,
    SPEAKERS,
)

# The groups and the notes that hold stretches of text, and not mentions.
_RUN_KEYS = (SPEAKERS, QUOTES, OWN_QUOTES)
_RUN_NOTES = (keys.PREFIX_NOTE, keys.TEXT_NOTE, keys.QUOTE_NOTE)
# In the attrs of each group that we make: the length of the Doc that its token numbers are for.
# It shows retokenizing that was done in a process without this package.
_N_TOKENS = "structpred_n_tokens"
# A span in spaCy's files: id, kb_id, label, start, end, start_char, end_char.
_STORED_SPAN = struct.Struct(">QQQllll")
_START = attrgetter("start")


class OwnGroup(SpanGroup):
    """Unlike a plain group, it reports the edits that its size may not show."""

    __slots__ = ("_extents",)  # A corpus has a group for every few words.
    # The start and the end of each span, if its maker noted them and no such edit came since.
    _extents: Sequence[tuple[int, int]]

    def __setitem__(self, place: int, span: Span) -> None:
        super().__setitem__(place, span)  # type: ignore[misc]
        self._report_edit()

    def __delitem__(self, place: int) -> None:
        super().__delitem__(place)  # type: ignore[misc]
        self._report_edit()

    def from_bytes(self, bytes_data: bytes) -> SpanGroup:
        self._report_edit()
        return super().from_bytes(bytes_data)

    def _report_edit(self) -> None:
        self._extents = ()
        forget_index(self.doc)


def set_extents(doc: Doc, key: str, extents: Iterable[tuple[int, int]]) -> None:
    """As `set_spans`, for mentions."""
    follow_retokenizing()
    extents = [(int(start), int(end)) for start, end in extents]
    spans = [Span(doc, start, end) for start, end in extents]
    group = doc.spans[key] = OwnGroup(doc, name=key, attrs={_N_TOKENS: len(doc)}, spans=spans)
    group._extents = extents


def extents_of(group: Sequence[Span]) -> Sequence[tuple[int, int]]:
    """A group makes a new Span each time that it is asked for one, which is slow."""
    if len(noted := getattr(group, "_extents", ())) == len(group):
        return noted
    return [(span.start, span.end) for span in group]


def set_spans(doc: Doc, key: str, spans: Iterable[Span]) -> None:
    """A group of QUOTES that somebody else made is kept, and ours then gets another key."""
    follow_retokenizing()
    spans = list(spans)
    if key == QUOTES:
        doc.spans.pop(OWN_QUOTES, None)
        if key in doc.spans and not _is_marked(other := doc.spans[key]):
            if len(other) == len(spans) and list(other) == spans:
                return
            key = OWN_QUOTES
    doc.spans[key] = OwnGroup(doc, name=key, attrs={_N_TOKENS: len(doc)}, spans=spans)


def get_spans(doc: Doc, key: str) -> Sequence[Span]:
    key = _quotes_key(doc) if key == QUOTES else key
    if key not in doc.spans:  # `doc.spans.get` raises and catches an error.
        return ()
    group = doc.spans[key]
    if group.attrs.get(_N_TOKENS, len(doc)) != len(doc):
        return _realign(doc, key)
    return group


def span_around(token: Token, key: str) -> Span | None:
    """For a group whose spans follow each other, as turns and quotes do."""
    spans = get_spans(token.doc, key)
    place = bisect_right(spans, token.i, key=_START)
    return spans[place - 1] if place and token.i < spans[place - 1].end else None


def bring_up_to_date(doc: Doc) -> Doc:
    """Call before spaCy itself reads the groups, to copy or to save them."""
    for key in _own_keys(doc):
        get_spans(doc, key)
    return doc


@cache
def follow_retokenizing() -> None:
    """The one thing that we replace in spaCy, once a Doc may have groups of ours.

    spaCy tells nobody that it has retokenized, and then cannot even save the Doc. The subclass
    does nothing more for a Doc without our annotation.
    """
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


def _quotes_key(doc: Doc) -> str:
    return OWN_QUOTES if OWN_QUOTES in doc.spans else QUOTES


def _is_marked(group: SpanGroup) -> bool:
    return _N_TOKENS in group.attrs


def _own_keys(doc: Doc) -> list[str]:
    """The groups that we made, and those that our results on this Doc are read with.

    A group loses its mark in JSON, in `Doc.from_docs`, and when the user assigns it anew.
    """
    own = [key for key, group in doc.spans.items() if _is_marked(group)]
    clusters = cluster_keys(doc.spans, prefix_of(doc))
    if NOTES in doc.spans or keys.LINKS in doc.user_data or not set(own).isdisjoint(clusters):
        own += [*clusters, _quotes_key(doc), NOTES]
    if own or has_own_data(doc):
        own += [SPEAKERS, keys.MULTIWORDS]
    return [key for key in dict.fromkeys(own) if key in doc.spans]


def has_own_data(doc: Doc) -> bool:
    return any(isinstance(key, str) and key.startswith("structpred_") for key in doc.user_data)


def _realign(doc: Doc, key: str) -> Sequence[Span]:
    group = doc.spans[key]
    attrs = group.attrs | {_N_TOKENS: len(doc)} if _is_marked(group) else group.attrs
    spans = list(_realigned(group, key))
    realigned = SpanGroup(doc, name=group.name, spans=spans)
    if key == NOTES:  # A new group tells its tables to read it again.
        group = doc.spans[key] = realigned
    else:  # In place, because the user may hold the group.
        group.from_bytes(realigned.to_bytes())
    group.attrs = attrs
    forget_index(doc)
    return group


def forget_index(doc: Doc) -> None:
    vars(doc.spans).pop(keys.CLUSTER_INDEX, None)


def _realigned(group: SpanGroup, key: str) -> Iterator[Span]:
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
        is_run = key in _RUN_KEYS or (key == NOTES and span.label_.startswith(_RUN_NOTES))
        if (span.start_char, span.end_char) == (start_char, end_char) or (is_run and len(span)):
            yield span


def prefix_of(doc: Doc) -> str:
    if NOTES in doc.spans and (notes := doc.spans[NOTES]):
        kind, _, prefix = notes[0].label_.partition("/")
        if kind == PREFIX_NOTE:
            return prefix
    return doc.user_data.get(SPAN_PREFIX, DEFAULT_SPAN_PREFIX)


def cluster_keys(keys: Iterable[str], prefix: str) -> list[str]:
    stem, size = f"{prefix}_", len(prefix) + 1
    numbered = [key for key in keys if key.startswith(stem) and key[size:].isdecimal()]
    return sorted(numbered, key=lambda key: int(key[size:]))
