"""A coreference resolver that works on arrays."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from spacy_structpred.model import Model, Part, beam_for
from spacy_structpred.storage.model_file import ModelFile
from spacy_structpred.tasks.coref import detector, templates
from spacy_structpred.tasks.coref.agreement import (
    N_USAGES,
    Agreement,
    KnownWord,
    count_table,
    count_usages,
)
from spacy_structpred.tasks.coref.candidates import Candidates
from spacy_structpred.tasks.coref.discourse import Discourse
from spacy_structpred.tasks.coref.gold import NO_CLUSTER, CorefGold, CorefText
from spacy_structpred.tasks.coref.mentions import Mentions
from spacy_structpred.tasks.coref.pieces import groups, interleaved_pieces
from spacy_structpred.tasks.coref.spans import Edges
from spacy_structpred.tasks.coref.task import ATOMS, CorefTask
from spacy_structpred.tasks.coref.tree import Tree
from spacy_structpred.tasks.settings.coref import CorefArchitecture, CorefDecoding, CorefSettings
from spacy_structpred.text.census import Census
from spacy_structpred.text.lexicon import Lexicon
from spacy_structpred.trainer import Trainer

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


class Resolver(Model[CorefGold, CorefText, CorefSettings]):
    """`edges` and `filter` find the mentions, and `links` joins them."""

    kind = "resolver"
    parts: ClassVar = {
        "links": Part(ATOMS),
        "edges": Part(detector.EDGE_ATOMS, fewer_bits=3),
        "filter": Part(detector.FILTER_ATOMS, fewer_bits=3),
    }

    def __init__(self) -> None:
        super().__init__()
        self.uses_entities = False
        self.genres: set[int] = set()
        self.census = Census()
        self.agreement = Agreement(self.census.lexicon)

    @classmethod
    def templates_for(cls, settings: CorefArchitecture) -> dict[str, list[str]]:
        return {
            "links": settings.templates,
            "edges": templates.EDGE_FEATURES,
            "filter": templates.FILTER_FEATURES,
        }

    def cannot_honour(self, settings: CorefSettings) -> Iterator[str]:
        yield from super().cannot_honour(settings)
        names = self.classifiers["links"].templates.names
        if not settings.non_local and len(templates.local_templates(names)) < len(names):
            yield "non_local"

    def predict(
        self, discourse: Discourse, settings: CorefDecoding, given: np.ndarray | None = None
    ) -> Resolution:
        """Resolve the mentions that the model finds, or those `given` as rows of start and end."""
        if not self.uses_entities:
            discourse = replace(discourse, entity_types=np.zeros_like(discourse.entity_types))
        if discourse.genre not in self.genres:
            discourse = replace(discourse, genre=0)
        tree = Tree(discourse)
        spans = self.find_spans(tree) if given is None else detector.with_heads(tree, given)
        mentions = Mentions(tree, spans, self.agreement.usages(discourse.words))
        if given is None:
            ratings = detector.rate(self.classifiers["filter"], mentions)
        else:
            ratings = np.ones(len(spans))
        threshold = np.inf if settings.filter_threshold is None else settings.filter_threshold
        task = self.task(mentions, ratings >= -threshold, settings)
        beam_for(task, settings).decode()
        return Resolution(spans, task.antecedents, task.margins, ratings > 0)

    def find_spans(self, tree: Tree) -> np.ndarray:
        return detector.find_spans(self.classifiers["edges"], Edges(tree))

    def task(
        self,
        mentions: Mentions,
        kept: np.ndarray,
        settings: CorefDecoding,
        gold: np.ndarray | None = None,
    ) -> CorefTask:
        candidates = Candidates(mentions, kept.view(np.uint8), settings.window, settings.n_matches)
        links = self.classifiers["links"]
        weights = links.weights(is_training=gold is not None)
        return CorefTask(candidates, links.templates, weights, settings, gold)

    def add_known_words(self, table: Iterable[KnownWord]) -> None:
        self._count({object(): count_table(table)})

    def collect(self, golds: Sequence[CorefGold]) -> None:
        shares: dict[Hashable, Lexicon] = {}
        for gold in golds:
            discourse = gold.discourse.unpack()
            self.uses_entities |= bool(discourse.entity_types.any())
            self.genres.add(discourse.genre)
            if gold.document not in shares:
                heads = map(Tree(discourse).heads_of_spans, gold.clusters)
                shares[gold.document] = count_usages(discourse.words, heads)
        self._count(shares)

    def _count(self, shares: dict[Hashable, Lexicon]) -> None:
        self.census.add(shares)
        self.agreement = Agreement(self.census.lexicon)

    def encode(self, gold: CorefGold, settings: CorefSettings) -> CorefText:
        return CorefText.of(gold)

    def learn(self, texts: Sequence[CorefText], settings: CorefSettings, trainer: Trainer) -> None:
        """The edges come first, because the links are learned on the mentions that they give."""
        texts = trainer.rng.sample(list(texts), len(texts))
        for text in texts:
            if text.correct_edges.any():
                edges = Edges(Tree(text.discourse.unpack()))
                task = detector.edge_lesson(self.classifiers["edges"], edges, text.correct_edges)
                trainer.learn_greedily(task)
        for group in groups(texts):
            self._learn_links(group, settings, trainer)

    def _learn_links(
        self, texts: list[CorefText], settings: CorefSettings, trainer: Trainer
    ) -> None:
        tasks = []
        for text in texts:
            mentions, gold = self._training_mentions(text, trainer)
            is_gold = gold != NO_CLUSTER
            trainer.learn_greedily(
                detector.filter_task(self.classifiers["filter"], mentions, is_gold)
            )
            # All are kept: the filter knows these texts too well.
            tasks.append(self.task(mentions, np.ones(len(gold), dtype=bool), settings, gold))
        for task, first, end in interleaved_pieces(tasks, settings.piece_mentions, trainer.rng):
            task.focus(first, end)
            trainer.learn(task)
        for task in tasks:
            anaphors = np.flatnonzero(task.antecedents >= 0)
            length = int((anaphors - task.antecedents[anaphors]).sum())
            trainer.counts.update(arcs=len(anaphors), arc_length=length)

    def _training_mentions(self, text: CorefText, trainer: Trainer) -> tuple[Mentions, np.ndarray]:
        """The mentions as prediction would find them, and the gold cluster of each."""
        discourse = text.discourse.unpack()
        spans = self.find_spans(Tree(discourse)) if text.given_spans is None else text.given_spans
        if trainer.rng.random() < _GENRE_DROPOUT:
            discourse = replace(discourse, genre=0)
        if trainer.rng.random() < _SPEAKER_DROPOUT:
            discourse = replace(discourse, speakers=np.zeros_like(discourse.speakers))
        usages = Agreement(self.census.without(text.document)).usages(discourse.words)
        return Mentions(Tree(discourse), spans, usages), text.clusters_of(spans)

    def save_inventory(self, file: ModelFile) -> None:
        file.values.update(uses_entities=self.uses_entities, genres=sorted(map(str, self.genres)))
        self.census.lexicon.save(file)

    def load_inventory(self, file: ModelFile) -> None:
        self.uses_entities = file.value("uses_entities", bool)
        self.genres = set(map(int, file.strings("genres")))
        self.census = Census(Lexicon.load(file, N_USAGES))
        self.agreement = Agreement(self.census.lexicon)
