"""MUC, B³, CEAF (Pradhan and others 2014) and LEA (Moosavi and Strube 2016)."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from spacy_structpred.scoring.matching import best_matching_weight

Clusters = Iterable[Iterable[Hashable]]


class Counts(NamedTuple):
    """Fractions whose numerators and denominators add up over documents."""

    recall_numerator: float = 0
    recall_denominator: float = 0
    precision_numerator: float = 0
    precision_denominator: float = 0

    @property
    def recall(self) -> float:
        return self.recall_numerator / (self.recall_denominator or 1)

    @property
    def precision(self) -> float:
        return self.precision_numerator / (self.precision_denominator or 1)

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


class _Overlaps(NamedTuple):
    """The sizes of two sets of clusters, and how many mentions each pair shares."""

    sizes: list[int]
    other_sizes: list[int]
    shared: dict[tuple[int, int], int]

    def swapped(self) -> "_Overlaps":
        shared = {(other, own): count for (own, other), count in self.shared.items()}
        return _Overlaps(self.other_sizes, self.sizes, shared)


def count(key: Clusters, response: Clusters) -> dict[str, Counts]:
    """Score one document. A mention that is in several clusters counts in the first."""
    (key_of, key_sizes), (response_of, response_sizes) = _partition(key), _partition(response)
    shared = Counter((key_of[each], response_of[each]) for each in key_of if each in response_of)
    overlaps = _Overlaps(key_sizes, response_sizes, shared)
    counts = {
        name: Counts(*recall(overlaps), *recall(overlaps.swapped()))
        for name, recall in (("muc", _muc), ("bcub", _b_cubed), ("lea", _lea))
    }
    n_shared = sum(shared.values())
    n_aligned = _align(overlaps, lambda common, total: common)
    similarity = _align(overlaps, lambda common, total: 2 * common / total)
    return counts | {
        "ceafm": Counts(n_aligned, len(key_of), n_aligned, len(response_of)),
        "ceafe": Counts(similarity, len(key_sizes), similarity, len(response_sizes)),
        "mention": Counts(n_shared, len(key_of), n_shared, len(response_of)),
    }


def total(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*counts)))


def _partition(clusters: Clusters) -> tuple[dict[Hashable, int], list[int]]:
    cluster_of: dict[Hashable, int] = {}
    sizes: list[int] = []
    for cluster in clusters:
        if new := {mention: len(sizes) for mention in cluster if mention not in cluster_of}:
            cluster_of |= new
            sizes.append(len(new))
    return cluster_of, sizes


def _muc(overlaps: _Overlaps) -> tuple[float, float]:
    return sum(n - 1 for n in overlaps.shared.values()), sum(size - 1 for size in overlaps.sizes)


def _b_cubed(overlaps: _Overlaps) -> tuple[float, float]:
    found = sum(n * n / overlaps.sizes[own] for (own, _), n in overlaps.shared.items())
    return found, sum(overlaps.sizes)


def _lea(overlaps: _Overlaps) -> tuple[float, float]:
    found = 0.0
    for (own, other), n in overlaps.shared.items():
        size = overlaps.sizes[own]
        # A singleton has one link, to itself.
        found += n * (n - 1) / (size - 1) if size > 1 else overlaps.other_sizes[other] == 1
    return found, sum(overlaps.sizes)


def _align(overlaps: _Overlaps, similarity: Callable[[int, int], float]) -> float:
    """The total similarity of the best one-to-one matching of clusters."""
    weights = {
        (own, other): similarity(n, overlaps.sizes[own] + overlaps.other_sizes[other])
        for (own, other), n in overlaps.shared.items()
    }
    return float(best_matching_weight(weights))
