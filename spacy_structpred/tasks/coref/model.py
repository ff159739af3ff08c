"""A coreference resolver that works on arrays.

`mentions/` and `links/` are the model. Where `rules` is None, nothing else takes part.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from spacy_structpred.features import Templates
from spacy_structpred.model import Part, beam_for
from spacy_structpred.pieces import interleaved_pieces
from spacy_structpred.storage.model_file import ModelFile
from spacy_structpred.table import Classifier
from spacy_structpred.tasks.coref.aids import Aids
from spacy_structpred.tasks.coref.characters.finding import Known
from spacy_structpred.tasks.coref.epochs import balanced, groups
from spacy_structpred.tasks.coref.gold import NO_CLUSTER, CorefGold, CorefText
from spacy_structpred.tasks.coref.links import templates
from spacy_structpred.tasks.coref.links.candidates import Candidates
from spacy_structpred.tasks.coref.links.guide import Guide
from spacy_structpred.tasks.coref.links.task import ATOMS, CorefTask
from spacy_structpred.tasks.coref.mentions import detector
from spacy_structpred.tasks.coref.mentions.agreement import (
    N_USAGES,
    Agreement,
    KnownWord,
    count_table,
    count_usages,
    held_out_usages,
)
from spacy_structpred.tasks.coref.mentions.description import Mentions
from spacy_structpred.tasks.coref.mentions.discourse import Discourse, NameGuesses
from spacy_structpred.tasks.coref.mentions.edges import Edges
from spacy_structpred.tasks.coref.mentions.inflection import describe_inflected
from spacy_structpred.tasks.coref.mentions.tree import Tree
from spacy_structpred.tasks.coref.rules import doubts, outcome
from spacy_structpred.tasks.coref.rules.reading import Reading
from spacy_structpred.tasks.coref.rules.rules import Rules
from spacy_structpred.tasks.settings.coref import CorefSettings
from spacy_structpred.tasks.word_model import WordModel
from spacy_structpred.templates import parse_templates
from spacy_structpred.text.census import Census
from spacy_structpred.text.lexicon import Lexicon
from spacy_structpred.trainer import Trainer

# How often training hides them, so that the model can do without.
_GENRE_DROPOUT = 0.5
_SPEAKER_DROPOUT = 0.1
_CONSTRAINT_DROPOUT = 0.2
# A cluster's features hardly ever make up for a local score this far below a new cluster's.
# Without rules, no link is cut off for this.
_REACH = 1.0


@dataclass(frozen=True)
class Resolution:
    """The arrays have a row for each mention, in text order."""

    spans: np.ndarray  # start, end, head
    antecedents: np.ndarray  # -1 for none
    margins: np.ndarray
    firsts: np.ndarray  # The first mention of its cluster.
    is_likely: np.ndarray  # Whether it would count as a mention without any link.
    reading: Reading | None
    characters: Sequence[Known] = ()  # Only some, and not a row for each mention.

    def clusters(self, keep_singletons: bool = False) -> list[list[int]]:
        later = (self.firsts != np.arange(len(self.firsts))).nonzero()[0]
        firsts = self.firsts[later].tolist()
        singles = self.firsts[self.is_likely].tolist() if keep_singletons else []
        clusters = {first: [first] for first in sorted({*firsts, *singles})}
        for mention, first in zip(later.tolist(), firsts):
            clusters[first].append(mention)
        return list(clusters.values())


class Resolver(WordModel[CorefGold, CorefText, CorefSettings]):
    """`edges` and `filter` find the mentions, and `links` joins them."""

    kind = "resolver"
    parts: ClassVar = {
        "links": Part(ATOMS),
        "edges": Part(detector.EDGE_ATOMS, fewer_bits=3),
        "filter": Part(detector.FILTER_ATOMS, fewer_bits=3),
    }

    def __init__(self) -> None:
        super().__init__()
        self.uses_entities = self.uses_stems = False
        self.genres: set[int] = set()
        self.census = Census()
        self.agreement = Agreement(self.census.lexicon)
        self.rules: Rules | None = None
        self.aids = Aids()

    @classmethod
    def templates_for(cls, settings: CorefSettings) -> dict[str, list[str]]:
        return {
            "links": settings.templates,
            "edges": detector.EDGE_FEATURES,
            "filter": detector.FILTER_FEATURES,
        }

    def expect_stems(self, settings: CorefSettings) -> None:
        """Give a new model the templates for texts with stems, unless a user has chosen others."""
        extras = {"edges": detector.INFLECTED_EDGE_FEATURES}
        if settings.features is None:
            lines = templates.INFLECTED_FEATURES
            extras["links"] = lines if settings.non_local else templates.local_templates(lines)
        for name, lines in extras.items():
            own = self.classifiers[name]
            names = dict.fromkeys([*own.templates.names, *map(str, parse_templates(lines))])
            both = Templates(list(names), self.parts[name].atoms)
            self.classifiers[name] = Classifier(both, own.table)

    def cannot_honour(self, settings: CorefSettings) -> Iterator[str]:
        yield from super().cannot_honour(settings)
        names = self.classifiers["links"].templates.names
        if not settings.non_local and len(templates.local_templates(names)) < len(names):
            yield "non_local"

    def rules_for(self, settings: CorefSettings) -> Rules | None:
        return self.rules if settings.rules else None

    def predict(
        self,
        discourse: Discourse,
        texts: Sequence[tuple[slice, Rules | None]],
        settings: CorefSettings,
        given: np.ndarray | None,
        is_strict: bool = True,
    ) -> list[Resolution]:
        """For each of the discourse's texts, resolve the mentions that the model finds, or those
        `given` as rows of start and end.

        Without rules or `is_strict`, a mention may cut a name, and a ship may say "I".
        """
        discourse = self._as_in_training(discourse, [words for words, _ in texts])
        return [
            self._resolve(discourse.part(words), settings, given, rules, is_strict)
            for words, rules in texts
        ]

    def _resolve(
        self,
        discourse: Discourse,
        settings: CorefSettings,
        given: np.ndarray | None,
        rules: Rules | None,
        is_strict: bool,
    ) -> Resolution:
        tree = Tree(discourse)
        if given is None:
            spans = self.find_spans(tree, keeps_names=is_strict and rules is not None)
            if rules and rules.is_current:
                spans = detector.outside_quotes(spans, discourse)
        else:
            spans = detector.with_heads(tree, given)
        usages = self.agreement.usages(discourse.words, spans)
        mentions = _mentions(discourse, tree, spans, usages)
        characters = self._describe(mentions, rules, settings.group_names) if rules else []
        if given is None:
            ratings = detector.rate(self.classifiers["filter"], mentions)
        else:
            ratings = np.ones(len(spans))
        threshold = np.inf if settings.filter_threshold is None else settings.filter_threshold
        kept = (ratings >= -threshold).view(np.uint8)
        switches = settings.constraints, settings.group_names, is_strict
        guide = rules.guide(mentions, *switches) if rules else None
        candidates = self._candidates(mentions, kept, settings, guide)
        links, reach = self.classifiers["links"], _REACH if rules else np.inf
        task = CorefTask(candidates, *links.for_prediction(), settings, reach=reach)
        beam_for(task, settings).decode()
        firsts, reading = task.clusters(), None
        if rules:
            sure = _certainties(mentions, task, firsts, rules)
            attributor = self.aids.attributor
            reading = Reading.of(discourse, spans, mentions, firsts, sure, rules, attributor)
            firsts = reading.clusters
        links_found = task.antecedents, task.margins, firsts
        return Resolution(spans, *links_found, ratings > 0, reading, characters)

    def _candidates(
        self, mentions: Mentions, kept: np.ndarray, settings: CorefSettings, guide: Guide | None
    ) -> Candidates:
        contrasts = "contrast" in self.classifiers["links"].templates.atoms_used
        return Candidates(mentions, kept, settings.window, settings.n_matches, guide, contrasts)

    def _describe(self, mentions: Mentions, rules: Rules, finds_narrator: bool) -> list[Known]:
        if self.aids.affinities:
            self.aids.affinities.describe(mentions)
        return rules.describe(mentions, finds_narrator)

    def _as_in_training(self, discourse: Discourse, texts: list[slice]) -> Discourse:
        """Hide what the weights have never seen, and add what the context model says."""
        if not self.uses_entities:
            discourse = replace(discourse, entity_types=np.zeros_like(discourse.entity_types))
        if discourse.genre and discourse.genre not in self.genres:
            discourse = replace(discourse, genre=0)
        names = NameGuesses.of(self.context, discourse.words.hints)
        return names.added_to(discourse, texts) if names else discourse

    def find_spans(self, tree: Tree, keeps_names: bool = False) -> np.ndarray:
        return detector.find_spans(self.classifiers["edges"], tree, keeps_names)

    def add_known_words(self, table: Iterable[KnownWord]) -> None:
        rows = list(table)
        self._count({object(): count_table(rows)})
        self.rules = self.rules and self.rules.with_table(rows)

    def collect(self, golds: Sequence[CorefGold]) -> None:
        shares: dict[Hashable, Lexicon] = {}
        for gold in golds:
            discourse = gold.discourse.unpack()
            self.uses_entities |= bool(discourse.entity_types.any())
            self.uses_stems |= discourse.stems is not None
            self.genres.add(discourse.genre)
            if gold.document not in shares and gold.document not in self.census:
                tree = Tree(discourse)
                heads = map(tree.heads_of_spans, gold.clusters)
                shares[gold.document] = count_usages(discourse.words, heads)
                self.rules = self.rules and self.rules.with_clusters(*gold.mentions(tree))
        self._count(shares)

    def _count(self, shares: dict[Hashable, Lexicon]) -> None:
        self.census.add(shares)
        self.agreement = Agreement(self.census.lexicon)

    def encode(self, gold: CorefGold, settings: CorefSettings) -> CorefText:
        discourse, hints = gold.discourse.unpack(), None
        if discourse.gaps is not None:
            hints = self.hints(discourse.words.spelling, discourse.gaps)
        return CorefText.of(gold, NameGuesses.of(self.context, hints))

    def learn(self, texts: Sequence[CorefText], settings: CorefSettings, trainer: Trainer) -> None:
        """The edges come first, because the links are learned on the mentions that they give."""
        texts = balanced(texts, settings.partial_share, trainer.rng)
        # Where there is a choice, mentions follow the conventions of the complete annotation.
        for text in [text for text in texts if not text.scheme] or texts:
            if text.correct_edges.any():
                edges = Edges(Tree(text.unpack()))
                task = detector.edge_lesson(self.classifiers["edges"], edges, text.correct_edges)
                trainer.learn_greedily(task)
        for group in groups(texts):
            self._learn_links(group, settings, trainer)

    def _learn_links(
        self, texts: list[CorefText], settings: CorefSettings, trainer: Trainer
    ) -> None:
        tasks = [self._lesson(text, settings, trainer) for text in texts]
        lengths, size = [len(task.antecedents) for task in tasks], settings.piece_mentions
        for task, first, end in interleaved_pieces(tasks, lengths, size, trainer.rng):
            task.focus(first, end)
            trainer.learn(task)
        for task in tasks:
            anaphors = np.flatnonzero(task.antecedents >= 0)
            length = int((anaphors - task.antecedents[anaphors]).sum())
            trainer.counts.update(arcs=len(anaphors), arc_length=length)

    def _lesson(self, text: CorefText, settings: CorefSettings, trainer: Trainer) -> CorefTask:
        rules = self.rules_for(settings)
        mentions, gold = self._training_mentions(text, trainer)
        if rules:
            self._describe(mentions, rules, finds_narrator=False)
            gold = rules.complete(gold, mentions) if text.scheme else gold
        is_marked = gold != NO_CLUSTER
        if not text.scheme:
            lesson = detector.filter_task(self.classifiers["filter"], mentions, is_marked)
            trainer.learn_greedily(lesson)
        guide = None
        if rules and settings.constraints and trainer.rng.random() >= _CONSTRAINT_DROPOUT:
            guide = rules.training_guide(mentions)
        kept = np.ones(len(gold), np.uint8)  # The filter knows these texts too well.
        candidates = self._candidates(mentions, kept, settings, guide)
        templates, weights = self.classifiers["links"].for_training()
        return CorefTask(candidates, templates, weights, settings, gold, text.scheme)

    def _training_mentions(self, text: CorefText, trainer: Trainer) -> tuple[Mentions, np.ndarray]:
        """The mentions as prediction would find them, and the gold cluster of each."""
        discourse = text.unpack()
        spans = self.find_spans(Tree(discourse)) if text.given_spans is None else text.given_spans
        if trainer.rng.random() < _GENRE_DROPOUT:
            discourse = replace(discourse, genre=0)
        if trainer.rng.random() < _SPEAKER_DROPOUT:
            discourse = replace(discourse, speakers=np.zeros_like(discourse.speakers))
        usages = held_out_usages(self.agreement, self.census, text.document, discourse.words)
        return _mentions(discourse, Tree(discourse), spans, usages), text.clusters_of(spans)

    def save_inventory(self, file: ModelFile) -> None:
        super().save_inventory(file)
        file.values.update(uses_entities=self.uses_entities, genres=sorted(map(str, self.genres)))
        if self.uses_stems:
            file.values["uses_stems"] = True
        self.census.lexicon.save(file)
        if self.rules:
            self.rules.save(file)
        self.aids.save(file)

    def load_inventory(self, file: ModelFile) -> None:
        super().load_inventory(file)
        self.rules, self.aids = Rules.load(file), Aids.load(file)
        self.uses_entities = file.value("uses_entities", bool)
        self.uses_stems = file.value("uses_stems", bool, False)
        self.genres = set(map(int, file.strings("genres")))
        self.census = Census(Lexicon.load(file, N_USAGES))
        self.agreement = Agreement(self.census.lexicon)


def _mentions(discourse: Discourse, tree: Tree, spans: np.ndarray, usages: np.ndarray) -> Mentions:
    mentions = Mentions(tree, spans, usages)
    if discourse.stems is not None:
        describe_inflected(mentions)
    return mentions


def _certainties(
    mentions: Mentions, task: CorefTask, clusters: np.ndarray, rules: Rules
) -> np.ndarray:
    certainties = outcome.certainties(mentions, task.antecedents, clusters, task.leads)
    if rules.is_current:
        certainties[doubts.misfits(mentions, clusters)] = -np.inf
    return certainties
