"""A coreference resolver that works on arrays."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from spacy_structpred.learner import Learner
from spacy_structpred.report import Report
from spacy_structpred.search import Beam
from spacy_structpred.storage.model_file import ModelFile
from spacy_structpred.table import Classifier, Table
from spacy_structpred.tasks.coref.agreement import (
    N_USAGES,
    Agreement,
    KnownWord,
    count_table,
    count_usages,
)
from spacy_structpred.tasks.coref.candidates import Candidates
from spacy_structpred.tasks.coref.detector import Detector, correct_edges, sorted_spans
from spacy_structpred.tasks.coref.discourse import Discourse
from spacy_structpred.tasks.coref.mentions import Mentions
from spacy_structpred.tasks.coref.spans import Edges
from spacy_structpred.tasks.coref.task import ATOMS, CorefTask
from spacy_structpred.tasks.coref.tree import Tree
from spacy_structpred.tasks.settings.coref import CorefSettings
from spacy_structpred.text.lexicon import Lexicon
from spacy_structpred.weights import MIN_BITS

Extent = tuple[int, int]

# How often training hides them, so that the model can do without.
_GENRE_DROPOUT = 0.5
_SPEAKER_DROPOUT = 0.1


@dataclass(frozen=True)
class Resolution:
    """The arrays have a row for each mention, in text order."""

    spans: np.ndarray  # start, end, head
    antecedents: np.ndarray  # -1 for none
    margins: np.ndarray
    is_likely: np.ndarray  # Whether it would count as a mention without any link.

    def clusters(self, keep_singletons: bool = False) -> list[list[int]]:
        is_wanted = (self.antecedents >= 0) | (self.is_likely & keep_singletons)
        is_wanted[self.antecedents[self.antecedents >= 0]] = True
        clusters: list[list[int]] = []
        cluster_of: dict[int, list[int]] = {}
        mentions = is_wanted.nonzero()[0]
        for mention, antecedent in zip(mentions.tolist(), self.antecedents[mentions].tolist()):
            if antecedent < 0:
                clusters.append([])
            cluster_of[mention] = cluster_of.get(antecedent, clusters[-1])
            cluster_of[mention].append(mention)
        return clusters


@dataclass(frozen=True)
class CorefText:
    discourse: Discourse
    cluster_of: dict[Extent, int]
    cluster_of_head: np.ndarray  # For each word, or -1.
    given_spans: np.ndarray | None
    edges: Edges
    correct_edges: np.ndarray
    usages: Lexicon  # One object for all the spellings of a text, so that it counts once.


class Resolver:
    kind = "resolver"

    def __init__(
        self, detector: Detector, links: Classifier, agreement: Agreement, uses_entities: bool
    ) -> None:
        self.detector = detector
        self.links = links
        self.agreement = agreement
        self.uses_entities = uses_entities
        self.genres: set[int] = set()
        self._prior_usages = agreement.counts
        self._usages_of: dict[str, Lexicon] = {}

    @classmethod
    def blank(cls, settings: CorefSettings) -> "Resolver":
        links = Classifier(settings.templates, ATOMS, Table(settings.table_bits))
        detector = Detector.blank(max(settings.table_bits - 3, MIN_BITS))
        return cls(detector, links, Agreement(Lexicon()), uses_entities=False)

    def add_known_words(self, table: Iterable[KnownWord]) -> None:
        self._prior_usages = self._prior_usages.merged(count_table(table), np.add)

    def predict(
        self, discourse: Discourse, settings: CorefSettings, given: np.ndarray | None = None
    ) -> Resolution:
        """Resolve the mentions that the model finds, or those `given` as rows of start and end."""
        if not self.uses_entities:
            discourse = replace(discourse, entity_types=np.zeros_like(discourse.entity_types))
        if discourse.genre not in self.genres:
            discourse = replace(discourse, genre=0)
        tree = Tree(discourse)
        spans = self.detector.find_spans(Edges(tree)) if given is None else _with_heads(tree, given)
        mentions = Mentions(tree, spans, self.agreement.usages(discourse.words))
        ratings = self.detector.rate(mentions) if given is None else np.ones(len(spans))
        threshold = np.inf if settings.filter_threshold is None else settings.filter_threshold
        task = self._task(mentions, ratings >= -threshold, settings)
        Beam(task, settings.beam_width, settings.beam_threshold, settings.merge_states).decode()
        return Resolution(spans, task.antecedents, task.margins, ratings > 0)

    def _task(
        self,
        mentions: Mentions,
        kept: np.ndarray,
        settings: CorefSettings,
        gold: np.ndarray | None = None,
    ) -> CorefTask:
        candidates = Candidates(mentions, kept.view(np.uint8), settings.window, settings.n_matches)
        table = self.links.table
        weights = table.for_prediction() if gold is None else table.for_training()
        return CorefTask(candidates, self.links.templates, weights, settings, gold)

    def add_text(
        self,
        discourse: Discourse,
        clusters: Sequence[Sequence[Extent]],
        given: np.ndarray | None = None,
        original: str | None = None,
    ) -> CorefText:
        self.uses_entities |= bool(discourse.entity_types.any())
        self.genres.add(discourse.genre)
        tree = Tree(discourse)
        edges = Edges(tree)
        cluster_of = {span: n for n, cluster in enumerate(clusters) for span in cluster}
        heads = [tree.heads_of_spans(_as_rows(cluster)) for cluster in clusters]
        cluster_of_head = np.full(len(discourse), -1, dtype=np.int32)
        for number, its_heads in enumerate(heads):
            cluster_of_head[its_heads] = number
        usages = count_usages(discourse.words, heads)
        return CorefText(
            discourse,
            cluster_of,
            cluster_of_head,
            None if given is None else _with_heads(tree, given),
            edges,
            correct_edges(edges, _with_heads(tree, _as_rows(cluster_of))),
            self._usages_of.setdefault(original, usages) if original else usages,
        )

    def train(self, texts: Sequence[CorefText], settings: CorefSettings, seed: int) -> Report:
        """Learn from each of `texts` once."""
        rng = random.Random(seed)
        texts = rng.sample(list(texts), len(texts))
        self._count_usages({id(text.usages): text.usages for text in texts}.values())
        local_learner = Learner(replace(settings, update_method="greedy"), seed)
        for text in texts:
            if text.correct_edges.any():
                self.detector.learn_edges(text.edges, text.correct_edges, local_learner)

        tasks = [self._training_task(text, settings, rng, local_learner) for text in texts]
        learner = Learner(settings, seed)
        for task, first, end in _interleaved_pieces(tasks, settings.piece_mentions, rng):
            task.focus(first, end)
            learner.learn(task)
        lengths = np.concatenate(
            [_arc_lengths(task.antecedents) for task in tasks] or [np.zeros(0)]
        )
        return Report.of(learner, arcs=len(lengths), arc_length=int(lengths.sum()))

    def _count_usages(self, parts: Iterable[Lexicon]) -> None:
        counted = reduce(lambda total, part: total.merged(part, np.add), parts, self._prior_usages)
        # Not a sum: every epoch brings the same texts.
        self.agreement = Agreement(self.agreement.counts.merged(counted, np.maximum))

    def _training_task(
        self, text: CorefText, settings: CorefSettings, rng: random.Random, filter_learner: Learner
    ) -> CorefTask:
        """The links are learned on unfiltered mentions: the filter knows these texts too well."""
        discourse = text.discourse
        if rng.random() < _GENRE_DROPOUT:
            discourse = replace(discourse, genre=0)
        if rng.random() < _SPEAKER_DROPOUT:
            discourse = replace(discourse, speakers=np.zeros_like(discourse.speakers))
        spans = (
            self.detector.find_spans(text.edges) if text.given_spans is None else text.given_spans
        )
        held_out = Agreement(self.agreement.counts.merged(text.usages, np.subtract))
        mentions = Mentions(Tree(discourse), spans, held_out.usages(discourse.words))
        extents = map(tuple, spans[:, :2].tolist())
        gold = np.array([text.cluster_of.get(extent, -1) for extent in extents], dtype=np.int32)
        # A mention with the right head and a wrong edge is no example of one that links to nothing.
        by_head = text.cluster_of_head[spans[:, 2]]
        gold = np.where(np.isin(spans[:, 2], spans[gold >= 0, 2]), gold, by_head)
        self.detector.learn_filter(mentions, gold >= 0, filter_learner)
        return self._task(mentions, np.ones(len(spans), dtype=bool), settings, gold)

    def save(self) -> ModelFile:
        file = ModelFile(self.kind, {"uses_entities": self.uses_entities})
        file.values["genres"] = sorted(map(str, self.genres))
        self.detector.save(file)
        self.links.save(file, "links")
        self.agreement.counts.save(file)
        return file

    @classmethod
    def load(cls, file: ModelFile) -> "Resolver":
        resolver = cls(
            Detector.load(file),
            Classifier.load(file, "links", ATOMS),
            Agreement(Lexicon.load(file, N_USAGES)),
            file.value("uses_entities", bool),
        )
        resolver.genres = set(map(int, file.strings("genres")))
        return resolver


def _interleaved_pieces(
    tasks: Sequence[CorefTask], size: int, rng: random.Random
) -> Iterator[tuple[CorefTask, int, int]]:
    """Cut each document at new places, and mix the pieces while each document keeps its order."""
    pieces: list[tuple[float, CorefTask, int, int]] = []
    for task in tasks:
        length = len(task.antecedents)
        cuts = [0, *(range(rng.randrange(size) + 1, length, size) if size else ()), length]
        times = sorted(rng.random() for _ in cuts[1:])
        pieces += zip(times, [task] * len(times), cuts, cuts[1:])
    return (piece[1:] for piece in sorted(pieces, key=lambda piece: piece[0]))


def _arc_lengths(antecedents: np.ndarray) -> np.ndarray:
    return (np.arange(len(antecedents)) - antecedents)[antecedents >= 0]


def _as_rows(extents: Iterable[Extent]) -> np.ndarray:
    return np.array(list(extents), dtype=np.int32).reshape(-1, 2)


def _with_heads(tree: Tree, extents: np.ndarray) -> np.ndarray:
    return sorted_spans(np.column_stack([extents, tree.heads_of_spans(extents)]))
