"""A parser that works on arrays."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from spacy_structpred.features import Templates
from spacy_structpred.learner import Learner
from spacy_structpred.report import Report
from spacy_structpred.search import Beam
from spacy_structpred.storage.model_file import ModelFile, ModelFileError
from spacy_structpred.table import Classifier, Table
from spacy_structpred.tasks.parsing import labelling, reader
from spacy_structpred.tasks.parsing.gold import GoldTrees, trivial_heads
from spacy_structpred.tasks.parsing.labelling import LabelTask
from spacy_structpred.tasks.parsing.oracle import Oracle
from spacy_structpred.tasks.parsing.task import ParseTask
from spacy_structpred.tasks.parsing.tokens import Tokens
from spacy_structpred.tasks.parsing.transitions import Timing, TransitionSystem
from spacy_structpred.tasks.settings.parsing import ParserSettings
from spacy_structpred.text.words import Words, sentence_slices, training_pieces
from spacy_structpred.weights import MAX_ROW_WIDTH, MIN_BITS

TIMINGS = {
    "never": Timing.NEVER,
    "early": Timing.EARLY,
    "late": Timing.LATE,
    "latent": Timing.ANY_TIME,
}
NO_LIMIT = 2**29


@dataclass(frozen=True)
class Parse:
    heads: np.ndarray  # A root is its own head.
    labels: np.ndarray  # Places in `Parser.labels`. A root's means nothing.
    starts: np.ndarray


@dataclass(frozen=True)
class ParsedText:
    words: Words
    gold: GoldTrees


@dataclass(eq=False)
class Parser:
    """Finds trees by beam search. A classifier labels them afterwards, or templates within it."""

    kind = "parser"

    arcs: Classifier
    labeller: Classifier | Templates
    labels: list[str]
    timing: str
    has_trivial_trees: bool
    was_trained_on_tags: bool = False

    @classmethod
    def blank(cls, settings: ParserSettings) -> "Parser":
        labeller: Classifier | Templates
        if settings.labels_in_beam:
            labeller = Templates(settings.label_templates, reader.ATOMS)
        else:
            table = Table(max(settings.table_bits - 2, MIN_BITS))
            labeller = Classifier(settings.label_templates, labelling.ATOMS, table)
        return cls(
            Classifier(settings.templates, reader.ATOMS, Table(settings.table_bits)),
            labeller,
            [],
            getattr(settings, "boundary_timing", "never"),
            getattr(settings, "trivial_trees", False),
        )

    def predict(self, words: Words, presets: np.ndarray, settings: ParserSettings) -> Parse:
        """Parse. A sentence must start where `presets` is 1, and may not where it is -1."""
        heads, labels = np.zeros((2, len(words)), dtype=np.int32)
        starts = np.zeros(len(words), dtype=bool)
        for piece in sentence_slices(presets == 1):
            tokens = Tokens(words[piece])
            task = self.task(tokens, presets[piece], settings)
            Beam(task, settings.beam_width, settings.beam_threshold, settings.merge_states).decode()
            heads[piece], starts[piece] = task.heads + piece.start, task.starts
            labels[piece] = self.labels_of(tokens, task)
        return Parse(heads, labels, starts)

    def task(self, tokens: Tokens, presets: np.ndarray, settings: ParserSettings) -> ParseTask:
        max_length = getattr(settings, "max_sentence_length", NO_LIMIT)
        system = TransitionSystem(tokens, TIMINGS[self.timing], presets, max_length, self._in_beam)
        weights, bias = self.arcs.table.for_prediction(), getattr(settings, "boundary_bias", 0)
        return self._task(system, weights=weights, boundary_bias=bias)

    def labels_of(self, tokens: Tokens, task: ParseTask) -> np.ndarray:
        """The labels for the trees that `task` has as its output."""
        if isinstance(self.labeller, Templates) or self.has_trivial_trees:
            return task.labels.copy()
        weights = self.labeller.table.for_prediction()
        labelling = LabelTask(
            tokens, task.heads, len(self.labels), self.labeller.templates, weights
        )
        Beam(labelling, 1).decode()
        return labelling.labels

    @property
    def _in_beam(self) -> bool:
        return isinstance(self.labeller, Templates)

    def _task(self, system: TransitionSystem, **options: Any) -> ParseTask:
        if self._in_beam:
            options.update(label_templates=self.labeller, n_labels=len(self.labels))
        return ParseTask(system, self.arcs.templates, **options)

    def add_text(
        self,
        words: Words,
        heads: np.ndarray,
        labels: Sequence[str],
        starts: np.ndarray,
        oracle: str,
    ) -> ParsedText:
        """Note a training text's labels, and prepare its trees for the oracle."""
        if self.has_trivial_trees:
            heads, labels = trivial_heads(starts), [""] * len(words)
        numbers = {label: number for number, label in enumerate(self.labels)}
        label_numbers = [
            numbers.setdefault(label, len(numbers)) if label and head != word else 0
            for word, (head, label) in enumerate(zip(heads.tolist(), labels))
        ]
        if 2 * len(numbers) > MAX_ROW_WIDTH:
            raise ValueError(f"There are over {MAX_ROW_WIDTH // 2} different dependency labels.")
        gold = GoldTrees.of(heads, np.array(label_numbers), starts, plan_swaps=oracle == "minimal")
        self.labels = list(numbers) or ["dep"]
        return ParsedText(words, gold)

    def train(self, texts: Sequence[ParsedText], settings: ParserSettings, seed: int) -> Report:
        """Learn from each of `texts` once."""
        rng = random.Random(seed)
        timing = TIMINGS[self.timing]
        n_sentences = 1 if timing == Timing.NEVER else getattr(settings, "piece_sentences", 1)
        pieces = [
            (text, piece)
            for text in texts
            for piece in training_pieces(text.gold.starts, text.gold.is_annotated, n_sentences, rng)
        ]
        rng.shuffle(pieces)
        learner = Learner(settings, seed)
        label_learner = Learner(replace(settings, update_method="greedy"), seed)
        weights = self.arcs.table.for_training()
        n_swaps = n_trees = 0
        for text, piece in pieces:
            tokens, gold = Tokens(text.words[piece]), text.gold[piece]
            no_presets = np.zeros(len(tokens), dtype=np.int8)
            # The limits are lifted, because they must not rule out a gold tree.
            system = TransitionSystem(tokens, timing, no_presets, NO_LIMIT, self._in_beam, NO_LIMIT)
            task = self._task(system, weights=weights, gold=Oracle(gold, timing, settings.oracle))
            learner.learn(task)
            n_swaps += task.n_swaps
            n_trees += int(task.starts.sum())
            self._learn_labels(tokens, gold, label_learner)
        n_fallbacks = sum(text.gold.n_too_tangled for text in texts)
        return Report.of(learner, swaps=n_swaps, sentences=n_trees, fallbacks=n_fallbacks)

    def _learn_labels(self, tokens: Tokens, gold: GoldTrees, learner: Learner) -> None:
        if isinstance(self.labeller, Classifier):
            templates, weights = self.labeller.templates, self.labeller.table.for_training()
            n_labels = len(self.labels)
            learner.learn(LabelTask(tokens, gold.heads, n_labels, templates, weights, gold.labels))

    def save(self) -> ModelFile:
        file = ModelFile(self.kind, {"labels": self.labels, "timing": self.timing})
        file.values.update(trivial=self.has_trivial_trees, tagged=self.was_trained_on_tags)
        self.arcs.save(file, "arcs")
        if isinstance(self.labeller, Templates):
            file.values["labelled_arcs"] = list(self.labeller.names)
        else:
            self.labeller.save(file, "labeller")
        return file

    @classmethod
    def load(cls, file: ModelFile) -> "Parser":
        labels, timing = file.strings("labels"), file.value("timing", str)
        if not (0 < 2 * len(labels) <= MAX_ROW_WIDTH and all(labels) and timing in TIMINGS):
            raise ModelFileError("its labels or its boundary timing are malformed")
        return cls(
            Classifier.load(file, "arcs", reader.ATOMS),
            Templates(file.strings("labelled_arcs"), reader.ATOMS)
            if "labelled_arcs" in file.values
            else Classifier.load(file, "labeller", labelling.ATOMS),
            labels,
            timing,
            file.value("trivial", bool),
            file.value("tagged", bool),
        )
