"""A parser that works on arrays."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from spacy_structpred.learner import Learner
from spacy_structpred.model_file import ModelFile, ModelFileError
from spacy_structpred.parsing import labelling, reader
from spacy_structpred.parsing.gold import GoldTrees
from spacy_structpred.parsing.labelling import LabelTask
from spacy_structpred.parsing.oracle import Oracle
from spacy_structpred.parsing.settings import ParserSettings, SegparserSettings
from spacy_structpred.parsing.task import ParseTask
from spacy_structpred.parsing.templates import FEATURES, LABEL_FEATURES
from spacy_structpred.parsing.tokens import Tokens
from spacy_structpred.parsing.transitions import Timing, TransitionSystem
from spacy_structpred.report import Report
from spacy_structpred.search import Beam
from spacy_structpred.table import Classifier, Table
from spacy_structpred.weights import MAX_ROW_WIDTH, MIN_BITS
from spacy_structpred.words import Words, sentence_slices, training_pieces

TIMINGS = {
    "never": Timing.NEVER,
    "early": Timing.EARLY,
    "late": Timing.LATE,
    "latent": Timing.ANY_TIME,
}
_NO_LIMIT = 2**30


@dataclass(frozen=True)
class Parse:
    heads: np.ndarray  # A root is its own head.
    labels: np.ndarray  # Places in `Parser.labels`. A root's means nothing.
    starts: np.ndarray


@dataclass(frozen=True)
class ParsedText:
    words: Words
    gold: GoldTrees


class Parser:
    """Finds unlabelled trees by beam search, and then labels their arcs."""

    kind = "parser"

    def __init__(
        self, arcs: Classifier, labeller: Classifier, labels: list[str], timing: str, tagged: bool
    ) -> None:
        self.arcs = arcs
        self.labeller = labeller
        self.labels = labels
        self.timing = timing
        self.was_trained_on_tags = tagged

    @classmethod
    def blank(cls, settings: ParserSettings) -> "Parser":
        label_table = Table(max(settings.table_bits - 2, MIN_BITS))
        return cls(
            Classifier(settings.features or FEATURES, reader.ATOMS, Table(settings.table_bits)),
            Classifier(settings.label_features or LABEL_FEATURES, labelling.ATOMS, label_table),
            [],
            settings.boundary_timing if isinstance(settings, SegparserSettings) else "never",
            tagged=False,
        )

    def predict(self, words: Words, presets: np.ndarray, settings: ParserSettings) -> Parse:
        """Parse. A sentence must start where `presets` is 1, and may not where it is -1."""
        heads, labels = np.zeros((2, len(words)), dtype=np.int32)
        starts = np.zeros(len(words), dtype=bool)
        max_length = getattr(settings, "max_sentence_length", _NO_LIMIT)
        for piece in sentence_slices(presets == 1):
            tokens = Tokens(words[piece])
            system = TransitionSystem(tokens, TIMINGS[self.timing], presets[piece], max_length)
            task = ParseTask(system, self.arcs.templates, self.arcs.table.for_prediction())
            Beam(task, settings.beam_width, settings.beam_threshold, settings.merge_states).decode()
            heads[piece], starts[piece] = task.heads + piece.start, task.starts
            labels[piece] = self._label(tokens, task.heads)
        return Parse(heads, labels, starts)

    def _label(self, tokens: Tokens, heads: np.ndarray) -> np.ndarray:
        weights = self.labeller.table.for_prediction()
        task = LabelTask(tokens, heads, len(self.labels), self.labeller.templates, weights)
        Beam(task, 1).decode()
        return task.labels

    def add_text(
        self, words: Words, heads: np.ndarray, labels: Sequence[str], starts: np.ndarray
    ) -> ParsedText:
        """Note a training text's labels, and prepare its trees for the oracle."""
        numbers = {label: number for number, label in enumerate(self.labels)}
        label_numbers = [
            numbers.setdefault(label, len(numbers)) if label and head != word else 0
            for word, (head, label) in enumerate(zip(heads.tolist(), labels))
        ]
        if 2 * len(numbers) > MAX_ROW_WIDTH:
            raise ValueError(f"There are over {MAX_ROW_WIDTH // 2} different dependency labels.")
        gold = GoldTrees.of(heads, np.array(label_numbers), starts)
        self.labels = list(numbers) or ["dep"]
        return ParsedText(words, gold)

    def train(self, texts: Sequence[ParsedText], settings: ParserSettings, seed: int) -> Report:
        """Learn from each of `texts` once."""
        rng = random.Random(seed)
        n_sentences = getattr(settings, "piece_sentences", 1)
        pieces = [
            (text, piece)
            for text in texts
            for piece in training_pieces(text.gold.starts, text.gold.is_annotated, n_sentences, rng)
        ]
        rng.shuffle(pieces)
        learner = Learner(settings, seed)
        label_learner = Learner(replace(settings, update_method="greedy"), seed)
        weights = self.arcs.table.for_training()
        label_weights = self.labeller.table.for_training()
        n_swaps = n_trees = 0
        for text, piece in pieces:
            tokens, gold = Tokens(text.words[piece]), text.gold[piece]
            timing = TIMINGS[self.timing]
            no_presets = np.zeros(len(tokens), dtype=np.int8)
            # The limits are lifted, because they must not rule out a gold tree.
            system = TransitionSystem(tokens, timing, no_presets, _NO_LIMIT, False, _NO_LIMIT)
            task = ParseTask(system, self.arcs.templates, weights, Oracle(gold, timing))
            learner.learn(task)
            n_swaps += task.n_swaps
            n_trees += int(task.starts.sum())
            templates = self.labeller.templates
            label_learner.learn(
                LabelTask(
                    tokens, gold.heads, len(self.labels), templates, label_weights, gold.labels
                )
            )
        return Report.of(learner, swaps=n_swaps, sentences=n_trees)

    def save(self) -> ModelFile:
        values = {"labels": self.labels, "timing": self.timing, "tagged": self.was_trained_on_tags}
        file = ModelFile(self.kind, values)
        self.arcs.save(file, "arcs")
        self.labeller.save(file, "labeller")
        return file

    @classmethod
    def load(cls, file: ModelFile) -> "Parser":
        labels, timing = file.strings("labels"), file.value("timing", str)
        if not (labels and all(labels)) or timing not in TIMINGS:
            raise ModelFileError("its labels or its boundary timing are malformed")
        return cls(
            Classifier.load(file, "arcs", reader.ATOMS),
            Classifier.load(file, "labeller", labelling.ATOMS),
            labels,
            timing,
            file.value("tagged", bool),
        )
