"""The kinds of mistake in a pipeline's clusters, which show what better features could mend."""

from collections import Counter
from collections.abc import Iterator, Sequence

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.doc.clusters import get_clusters
from spacy_structpred.training.examples import make_example

NEEDLESS = "Links a span that needs no link"
MISSES_ONE = "Misses a single earlier mention"
MISSES_SEVERAL = "Misses a cluster of several"

Bounds = tuple[int, int]


def score(nlp: Language, gold: Sequence[Doc]) -> dict[str, float]:
    """Each kind's share of all mistakes."""
    inputs = (make_example(nlp, doc, speakers=True).predicted for doc in gold)
    counts = Counter(kind for pair in zip(gold, nlp.pipe(inputs)) for kind in _mistakes(*pair))
    total = counts.total() or 1
    return {kind: counts[kind] / total for kind in (NEEDLESS, MISSES_ONE, MISSES_SEVERAL)}


def _mistakes(gold: Doc, predicted: Doc) -> Iterator[str]:
    wanted, found = _antecedents(gold), _antecedents(predicted)
    yield from (NEEDLESS for mention in found if mention not in wanted)
    for mention, antecedents in wanted.items():
        if antecedents.isdisjoint(found.get(mention, ())):
            yield MISSES_ONE if len(antecedents) == 1 else MISSES_SEVERAL


def _antecedents(doc: Doc) -> dict[Bounds, set[Bounds]]:
    """For each mention but a cluster's first, the mentions before it in the cluster."""
    clusters = (sorted((m.start, m.end) for m in cluster) for cluster in get_clusters(doc))
    return {each[i]: set(each[:i]) for each in clusters for i in range(1, len(each))}
