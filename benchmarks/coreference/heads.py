"""Compare mentions by their heads, because corpora disagree on where a mention ends."""

from collections import defaultdict

from spacy.tokens import Doc, Span

from scripts.marked_text import Stretch
from spacy_structpred.doc.clusters import get_clusters
from spacy_structpred.doc.tokenizing import span_at


class ClustersByHead:
    """A cluster is known by its place in `get_clusters`."""

    def __init__(self, doc: Doc) -> None:
        self._doc = doc
        self._headed_by: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for number, cluster in enumerate(get_clusters(doc)):
            for mention in cluster:
                self._headed_by[mention.root.i].append((len(mention), number))

    def at(self, stretch: Stretch) -> list[int]:
        """The clusters with a mention that is headed there, the shortest mention's first."""
        found = (each for t in span_at(self._doc, *stretch) for each in self._headed_by[t.i])
        return [number for _, number in sorted(found)]

    def are_linked(self, one: Stretch, other: Stretch) -> bool:
        return not set(self.at(one)).isdisjoint(self.at(other))


def stretch_of(span: Span) -> Stretch:
    return Stretch(span.start_char, span.end_char)
