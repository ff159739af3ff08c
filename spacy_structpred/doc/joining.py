"""Join Docs with all that we keep on them."""

from collections.abc import Sequence
from copy import copy

from spacy.tokens import Doc, Span

from spacy_structpred.doc.clusters import get_clusters, set_clusters
from spacy_structpred.doc.keys import GENRE, MULTIWORDS, QUOTES, SPEAKERS
from spacy_structpred.doc.offset_rows import TABLE_KEYS, TABLES, is_placed
from spacy_structpred.doc.origin import text_length
from spacy_structpred.doc.span_groups import (
    bring_up_to_date,
    cluster_keys,
    get_spans,
    prefix_of,
    set_spans,
)


def join_docs(docs: Sequence[Doc]) -> Doc:
    """Like `Doc.from_docs`, but it keeps clusters apart, and keeps times and margins."""
    docs = list(map(bring_up_to_date, docs))
    if not docs:
        raise ValueError("join_docs needs at least one Doc.")
    joined = Doc.from_docs(docs, exclude=["user_data"])
    for prefix in set(map(prefix_of, docs)):
        for key in cluster_keys(joined.spans, prefix):
            del joined.spans[key]
    clusters, quotes, parts, offset = [], [], [], 0
    for doc in filter(len, docs):
        for cluster in get_clusters(doc):
            clusters.append([(span.start + offset, span.end + offset) for span in cluster])
        for quote in get_spans(doc, QUOTES):
            start, end = quote.start + offset, quote.end + offset
            quotes.append(
                Span(joined, start, end, quote.label, kb_id=quote.kb_id, span_id=quote.id)
            )
        parts.append((doc, joined[offset].idx))
        offset += len(doc)
    set_clusters(joined, clusters)
    for key in joined.spans.keys() & {SPEAKERS, MULTIWORDS}:
        set_spans(joined, key, joined.spans[key])
    if QUOTES in joined.spans:
        set_spans(joined, QUOTES, quotes)
    _join_user_data(joined, parts)
    return joined


def _join_user_data(joined: Doc, parts: Sequence[tuple[Doc, int]]) -> None:
    """`parts` are the Docs that `joined` was made of, each with its character offset there."""
    for doc, offset in parts:
        length = text_length(doc)
        for key in filter(is_placed, doc.user_data):
            kind, name, start, end = key
            # `as_doc` keeps the values of tokens that are not in its Doc.
            if name not in TABLE_KEYS and 0 <= start < length and (end or 0) <= length:
                moved = kind, name, start + offset, None if end is None else end + offset
                joined.user_data[moved] = copy(doc.user_data[key])
    for table in TABLES:
        table.join(joined, parts)
    genres = [doc.user_data.get(GENRE) for doc, _ in parts]
    if genres and genres[0] and genres.count(genres[0]) == len(genres):
        joined.user_data[GENRE] = genres[0]
