"""A document with its gold clusters, before and after it is encoded."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from spacy_structpred.tasks.coref.mentions.description import Mentions
from spacy_structpred.tasks.coref.mentions.detector import correct_edges, with_heads
from spacy_structpred.tasks.coref.mentions.discourse import Discourse, NameGuesses
from spacy_structpred.tasks.coref.mentions.edges import Edges
from spacy_structpred.tasks.coref.mentions.tree import Tree
from spacy_structpred.text.packing import PackedWords

NO_CLUSTER = -1


class PackedDiscourse:
    def __init__(self, discourse: Discourse) -> None:
        self.n_words = len(discourse)
        self._words = PackedWords(discourse.words)
        self._rest = replace(discourse, words=self._words[:0])

    def unpack(self) -> Discourse:
        return replace(self._rest, words=self._words[:])


@dataclass(frozen=True, eq=False)
class CorefGold:
    """Mentions are rows of start and end."""

    document: Hashable  # The same for all the spellings of a text, so that it counts once.
    discourse: PackedDiscourse
    clusters: list[np.ndarray]
    given: np.ndarray | None = None  # The mentions, if the model is not to find them.
    scheme: int = 0  # An atom for the name of a scheme that marks only some mentions.

    def mentions(self, tree: Tree) -> tuple[Mentions, np.ndarray]:
        """All that are in a cluster, and the number of each one's cluster."""
        extents = np.concatenate([np.zeros((0, 2), np.int32), *self.clusters])
        spans = np.column_stack([extents, tree.heads_of_spans(extents)])
        numbers = np.repeat(np.arange(len(self.clusters)), list(map(len, self.clusters)))
        return Mentions(tree, spans, np.zeros(self.discourse.n_words, np.uint8)), numbers


@dataclass(frozen=True)
class CorefText:
    document: Hashable
    discourse: PackedDiscourse
    cluster_of: dict[tuple[int, ...], int]  # By start and end.
    cluster_of_head: np.ndarray  # For each word.
    given_spans: np.ndarray | None
    correct_edges: np.ndarray
    scheme: int
    names: NameGuesses | None

    @classmethod
    def of(cls, gold: CorefGold, names: NameGuesses | None = None) -> "CorefText":
        discourse = gold.discourse.unpack()
        tree = Tree(names.added_to(discourse) if names else discourse)
        cluster_of = {}
        cluster_of_head = np.full(gold.discourse.n_words, NO_CLUSTER, dtype=np.int32)
        for number, cluster in enumerate(gold.clusters):
            cluster_of.update(dict.fromkeys(_extents(cluster), number))
            cluster_of_head[tree.heads_of_spans(cluster)] = number
        mentions = with_heads(tree, np.array(list(cluster_of), dtype=np.int32).reshape(-1, 2))
        return cls(
            gold.document,
            gold.discourse,
            cluster_of,
            cluster_of_head,
            None if gold.given is None else with_heads(tree, gold.given),
            correct_edges(Edges(tree), mentions),
            gold.scheme,
            names,
        )

    def unpack(self) -> Discourse:
        discourse = self.discourse.unpack()
        return self.names.added_to(discourse) if self.names else discourse

    def clusters_of(self, spans: np.ndarray) -> np.ndarray:
        """The gold cluster of each row of start, end and head.

        A mention with the right head and a wrong edge is no example of one that links to
        nothing. So it counts for its head's cluster, unless another has that head and exact edges.
        """
        exact = np.array([self.cluster_of.get(e, NO_CLUSTER) for e in _extents(spans)], np.int32)
        heads = spans[:, 2]
        has_exact_match = np.isin(heads, heads[exact != NO_CLUSTER])
        return np.where(has_exact_match, exact, self.cluster_of_head[heads])


def _extents(spans: np.ndarray) -> Iterable[tuple[int, ...]]:
    return map(tuple, spans[:, :2].tolist())
