"""Coreference clusters as they are kept in `doc.spans`: a group for each, numbered from 1."""

from collections.abc import Iterable, Sequence

from spacy.tokens import Doc, Span, SpanGroup

from spacy_structpred.annotation.doc_keys import DEFAULT_SPAN_PREFIX, LINKS, SPAN_PREFIX

Extent = tuple[int, int]
Cluster = list[Extent]


def prefix_of(doc: Doc) -> str:
    return doc.user_data.get(SPAN_PREFIX, DEFAULT_SPAN_PREFIX)


def cluster_keys(keys: Iterable[str], prefix: str) -> list[str]:
    parts = (key.rpartition("_") for key in keys)
    numbers = [number for stem, _, number in parts if stem == prefix and number.isdecimal()]
    return [f"{prefix}_{number}" for number in sorted(numbers, key=int)]


def get_clusters(doc: Doc, prefix: str | None = None) -> list[list[Span]]:
    keys = cluster_keys(doc.spans, prefix or prefix_of(doc))
    return [list(doc.spans[key]) for key in keys if len(doc.spans[key])]


def set_clusters(doc: Doc, clusters: Iterable[Cluster], prefix: str = DEFAULT_SPAN_PREFIX) -> None:
    """Replace the Doc's clusters by these, which are given in token offsets."""
    for key in cluster_keys(doc.spans, prefix):
        del doc.spans[key]
    doc.user_data.pop(LINKS, None)
    doc.user_data.pop(SPAN_PREFIX, None)
    if prefix != DEFAULT_SPAN_PREFIX:
        doc.user_data[SPAN_PREFIX] = prefix
    for number, cluster in enumerate(clusters, start=1):
        key = f"{prefix}_{number}"
        doc.spans[key] = SpanGroup(doc, name=key, spans=[Span(doc, *extent) for extent in cluster])


def in_text_order(clusters: Iterable[Iterable[Extent]]) -> list[Cluster]:
    """Sort mentions and clusters. A mention comes once, before those that are nested in it."""
    ordered = (sorted(set(cluster), key=_position) for cluster in clusters)
    return sorted(filter(None, ordered), key=lambda cluster: _position(cluster[0]))


def join_docs(docs: Sequence[Doc]) -> Doc:
    """Like `Doc.from_docs`, which would merge clusters that have the same number."""
    joined = Doc.from_docs(list(docs), exclude=["user_data"])
    clusters, offset = [], 0
    for doc in docs:
        for key in cluster_keys(joined.spans, prefix_of(doc)):
            del joined.spans[key]
        for cluster in get_clusters(doc):
            clusters.append([(span.start + offset, span.end + offset) for span in cluster])
        offset += len(doc)
    set_clusters(joined, clusters)
    return joined


def _position(extent: Extent) -> Extent:
    return extent[0], -extent[1]
