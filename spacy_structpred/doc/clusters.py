"""Coreference clusters as they are kept in `doc.spans`: a group for each, numbered from 1."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter, itemgetter

from spacy.tokens import Doc, Span

from spacy_structpred.doc.keys import DEFAULT_SPAN_PREFIX, NOTES, SPAN_PREFIX
from spacy_structpred.doc.notes import note_as_one_text, seams
from spacy_structpred.doc.offset_rows import CLUSTER_TABLES
from spacy_structpred.doc.span_groups import (
    cluster_keys,
    extents_of,
    get_spans,
    prefix_of,
    set_extents,
)

Extent = tuple[int, int]
Cluster = list[Extent]

extent_of: Callable[[Span], Extent] = attrgetter("start", "end")
_START = itemgetter(0)


def cluster_places(
    doc: Doc, prefix: str | None = None
) -> list[tuple[Sequence[Span], Sequence[int]]]:
    """Each cluster's group, and the places of its mentions there.

    `Doc.from_docs` puts the first cluster of every Doc into one group, which is taken apart here.
    """
    groups = [get_spans(doc, key) for key in cluster_keys(doc.spans, prefix or prefix_of(doc))]
    if not (edges := seams(doc)):
        return [(group, range(len(group))) for group in groups if len(group)]
    parts = defaultdict(list)
    for number, group in enumerate(groups):
        for place, mention in enumerate(group):
            parts[bisect_right(edges, mention.start), number].append(place)
    return [(groups[number], parts[text, number]) for text, number in sorted(parts)]


def get_clusters(doc: Doc, prefix: str | None = None) -> list[list[Span]]:
    clusters = cluster_places(doc, prefix)
    return [list(map(group.__getitem__, places)) for group, places in clusters]


def get_extents(doc: Doc) -> list[Cluster]:
    """As `get_clusters`, in token offsets."""
    return [_extents_at(group, places) for group, places in cluster_places(doc)]


def _extents_at(group: Sequence[Span], places: Sequence[int]) -> Cluster:
    if len(places) == len(group):
        return list(extents_of(group))
    return [extent_of(group[place]) for place in places]


def set_clusters(doc: Doc, clusters: Iterable[Cluster], prefix: str = DEFAULT_SPAN_PREFIX) -> None:
    """Replace the Doc's clusters by these, which are given in token offsets."""
    for key in cluster_keys(doc.spans, prefix):
        del doc.spans[key]
    for table in CLUSTER_TABLES:
        table.set(doc, [])
    doc.user_data.pop(SPAN_PREFIX, None)
    if prefix != DEFAULT_SPAN_PREFIX:
        doc.user_data[SPAN_PREFIX] = prefix
    clusters = list(clusters)
    for number, cluster in enumerate(clusters, start=1):
        set_extents(doc, f"{prefix}_{number}", cluster)
    if clusters or prefix != DEFAULT_SPAN_PREFIX or NOTES in doc.spans:
        note_as_one_text(doc, prefix)


def in_text_order(clusters: Iterable[Iterable[Extent]]) -> list[Cluster]:
    """Sort mentions and clusters. A mention comes once, before those that are nested in it."""
    ordered = filter(None, map(sorted_mentions, clusters))
    return sorted(ordered, key=lambda cluster: position_of(cluster[0]))


def sorted_mentions(cluster: Iterable[Extent]) -> Cluster:
    mentions = sorted(set(cluster), reverse=True)
    mentions.sort(key=_START)  # Twice as fast as one sort by `position_of`.
    return mentions


def position_of(extent: Extent) -> Extent:
    return extent[0], -extent[1]
