"""A parser that works on arrays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import ClassVar, NamedTuple

import numpy as np

from spacy_structpred.context.layout import places_among
from spacy_structpred.features import Templates
from spacy_structpred.model import Part, beam_for
from spacy_structpred.search import Beam
from spacy_structpred.settings import HUGE
from spacy_structpred.storage.model_file import ModelFile, ModelFileError
from spacy_structpred.tasks.parsing import labelling, reader
from spacy_structpred.tasks.parsing.gold import GoldTrees, trivial_heads
from spacy_structpred.tasks.parsing.labelling import LabelTask
from spacy_structpred.tasks.parsing.oracle import Oracle
from spacy_structpred.tasks.parsing.task import ParseTask
from spacy_structpred.tasks.parsing.tokens import Tokens
from spacy_structpred.tasks.parsing.transitions import Timing, TransitionSystem
from spacy_structpred.tasks.settings.parsing import NO_LIMIT, ParserSettings, SegparserSettings
from spacy_structpred.tasks.word_model import WordModel
from spacy_structpred.templates import template_names
from spacy_structpred.text.gaps import Gap
from spacy_structpred.text.packing import PackedWords
from spacy_structpred.text.pieces import shuffled_pieces
from spacy_structpred.text.words import Words, rows_of, sentence_slices
from spacy_structpred.trainer import Trainer
from spacy_structpred.weights import MAX_ROW_WIDTH

TIMINGS = {
    "never": Timing.NEVER,
    "early": Timing.EARLY,
    "late": Timing.LATE,
    "latent": Timing.ANY_TIME,
}
# In the beam, a label has one column for left arcs and one for right arcs.
MAX_LABELS = MAX_ROW_WIDTH // 2

# For each second of a pause, the log odds of a boundary rise by so much.
PAUSE_STEEPNESS = 4.0


class Trust(NamedTuple):
    """How the context model's logit for a boundary counts in the score, after training."""

    weight: float = 0.0
    # In logits. F1 is best if a boundary is made where its chance is somewhat under a half.
    head_start: float = 0.0

    def score_of(self, logit: float) -> float:
        return self.weight * (logit + self.head_start)


# Chosen on English dev data. `structpred train` lowers the weight where its own dev set says so.
TRUST_IN_CONTEXT = Trust(weight=1.0, head_start=1.25)


@dataclass(frozen=True)
class Parse:
    heads: np.ndarray  # A root is its own head.
    labels: np.ndarray  # Places in `Parser.labels`. A root's means nothing.
    starts: np.ndarray


@dataclass(frozen=True, eq=False)
class ParseGold:
    words: PackedWords
    gaps: np.ndarray
    heads: np.ndarray
    labels: list[str]  # Empty for a root, and where there is none.
    starts: np.ndarray


@dataclass(frozen=True)
class ParsedText:
    words: PackedWords
    hints: np.ndarray | None
    trees: GoldTrees

    def words_of(self, piece: slice) -> Words:
        return replace(self.words[piece], hints=rows_of(self.hints, piece))

    @property
    def starts(self) -> np.ndarray:
        return self.trees.starts

    @property
    def is_annotated(self) -> np.ndarray:
        return self.trees.is_annotated


class Parser(WordModel[ParseGold, ParsedText, ParserSettings]):
    """Searches for trees. `labeller` labels them afterwards, or `labelled_arcs` in the search."""

    kind = "parser"
    parts: ClassVar = {
        "arcs": Part(reader.ATOMS),
        "labeller": Part(labelling.ATOMS, fewer_bits=2, is_optional=True),
        "labelled_arcs": Part(reader.ATOMS, table_of="arcs", is_optional=True),
    }

    def __init__(self) -> None:
        super().__init__()
        self.labels: list[str] = []
        self.timing = "never"
        self.has_trivial_trees = False
        self.was_trained_on_tags = False
        self.trust = Trust()
        # Those heed neither blank lines nor pauses, and must keep their results.
        self.is_of_first_release = False

    @classmethod
    def templates_for(cls, settings: ParserSettings) -> dict[str, list[str]]:
        labels = "labelled_arcs" if settings.labels_in_beam else "labeller"
        return {"arcs": settings.templates, labels: settings.label_templates}

    @classmethod
    def blank(cls, settings: ParserSettings) -> "Parser":
        parser = super().blank(settings)
        parser.timing, parser.has_trivial_trees = settings.boundary_timing, settings.trivial_trees
        parser.trust = TRUST_IN_CONTEXT if settings.context else Trust()
        return parser

    @property
    def has_labels_in_beam(self) -> bool:
        return "labelled_arcs" in self.classifiers

    @property
    def _templates_in_beam(self) -> Templates | None:
        return self.classifiers["labelled_arcs"].templates if self.has_labels_in_beam else None

    @property
    def _has_labeller(self) -> bool:
        return not (self.has_labels_in_beam or self.has_trivial_trees)

    def cannot_honour(self, settings: ParserSettings) -> Iterator[str]:
        yield from super().cannot_honour(settings)
        labels = self.classifiers["labelled_arcs" if self.has_labels_in_beam else "labeller"]
        wanted = settings.label_features
        if wanted is not None and template_names(wanted) != set(labels.templates.names):
            yield "label_features"
        if settings.labels_in_beam and not self.has_labels_in_beam:
            yield "labels_in_beam"
        if settings.trivial_trees and not self.has_trivial_trees:
            yield "trivial_trees"
        # The default takes any timing, but it does need weights that find sentences.
        is_default = settings.boundary_timing == SegparserSettings.boundary_timing
        if settings.boundary_timing not in ("never", self.timing) and (
            self.timing == "never" or not is_default
        ):
            yield "boundary_timing"

    def trusting(self, factor: float) -> "Parser":
        """The same weights, with so many times the trust in the context model."""
        twin = Parser()
        vars(twin).update(vars(self), trust=self.trust._replace(weight=self.trust.weight * factor))
        return twin

    def with_blank_lines(self, presets: np.ndarray, gaps: np.ndarray) -> np.ndarray:
        """A sentence starts after each blank line, unless a preset says otherwise."""
        if self.is_of_first_release:
            return presets
        return presets + ((presets == 0) & (gaps == Gap.BLANK_LINE))

    def predict(
        self,
        words: Words,
        presets: np.ndarray,
        settings: ParserSettings,
        neutral_pause: float | None = None,
    ) -> Parse:
        """Parse. A sentence must start where `presets` is 1, and may not where it is -1.

        A few words do not show which pause is neutral, so a stream gives that.
        """
        if not len(words):
            return Parse(np.zeros(0, np.int32), np.zeros(0, np.int32), np.zeros(0, bool))
        tokens = self.tokens(words, piece=slice(0))  # Each piece is laid out in its turn.
        pause_scores = self.pause_scores(words, settings, neutral_pause)
        task = self.task(tokens, presets, settings, pause_scores, self.sure_lead)
        beam, labels = beam_for(task, settings), task.labels
        if self._has_labeller:
            label_task = self._label_task(tokens, task.heads)
            label_beam, labels = Beam(label_task, 1), label_task.labels
        for piece in sentence_slices(presets == 1):
            task.focus(piece)
            beam.decode()
            if self._has_labeller:
                label_task.follow_focus()
                label_beam.decode()
        return Parse(task.heads, labels, task.starts.view(bool))

    def tokens(self, words: Words, piece: slice | None = None) -> Tokens:
        return Tokens(self.classes.added_to(words.spelling), words.tags, words.hints, piece)

    def pause_scores(
        self, words: Words, settings: ParserSettings, neutral: float | None = None
    ) -> np.ndarray | None:
        """What the silence before each word adds to the score of a sentence that starts there."""
        if words.pauses is None or self.is_of_first_release:
            return None
        return evidence_of(words.pauses, neutral) * np.float32(settings.pause_weight)

    def task(
        self,
        tokens: Tokens,
        presets: np.ndarray,
        settings: ParserSettings,
        pause_scores: np.ndarray | None = None,
        sure_lead: int = 0,
    ) -> ParseTask:
        """A search for alternatives has no `sure_lead`, since it must score every move."""
        timing, max_length = TIMINGS[self.timing], settings.max_sentence_length
        system = TransitionSystem(tokens, timing, presets, max_length, self.has_labels_in_beam)
        return ParseTask(
            system,
            *self.classifiers["arcs"].for_prediction(),
            label_templates=self._templates_in_beam,
            n_labels=len(self.labels),
            boundary_bias=settings.boundary_bias,
            trust=self.trust,
            pause_scores=pause_scores,
            sure_lead=sure_lead,
        )

    def labels_of(self, tokens: Tokens, task: ParseTask) -> np.ndarray:
        """The labels for the trees that `task` has as its output."""
        if not self._has_labeller:
            return task.labels.copy()
        label_task = self._label_task(tokens, task.heads)
        Beam(label_task, 1).decode()
        return label_task.labels

    def _label_task(self, tokens: Tokens, heads: np.ndarray) -> LabelTask:
        scoring = self.classifiers["labeller"].for_prediction()
        hinted = self._hinted_labels if self.sure_lead else None
        return LabelTask(tokens, heads, len(self.labels), *scoring, None, hinted, self.sure_lead)

    @cached_property
    def _hinted_labels(self) -> np.ndarray:
        return places_among(self.labels, self.context.labels.labels if self.context else ())

    def collect(self, golds: Sequence[ParseGold]) -> None:
        if not self.labels:  # The first data decides what input the model needs.
            self.was_trained_on_tags = any(gold.words.has_tags for gold in golds)
        found = () if self.has_trivial_trees else (label for g in golds for label in g.labels)
        labels = list(filter(None, dict.fromkeys(chain(self.labels, found))))
        if len(labels) > MAX_LABELS:
            raise ValueError(f"There are over {MAX_LABELS} different dependency labels.")
        self.labels = labels or ["dep"]

    def encode(self, gold: ParseGold, settings: ParserSettings) -> ParsedText:
        heads = trivial_heads(gold.starts) if self.has_trivial_trees else gold.heads
        number_of = {label: number for number, label in enumerate(self.labels)}
        labels = np.array([number_of.get(label, 0) for label in gold.labels])
        plan_swaps = settings.oracle == "minimal"
        trees = GoldTrees.of(heads, labels, gold.starts, plan_swaps)
        return ParsedText(gold.words, self.hints(gold.words[:].spelling, gold.gaps), trees)

    def learn(
        self, texts: Sequence[ParsedText], settings: ParserSettings, trainer: Trainer
    ) -> None:
        timing, is_in_beam = TIMINGS[self.timing], self.has_labels_in_beam
        n_sentences = 1 if timing == Timing.NEVER else settings.piece_sentences
        n_labels = len(self.labels)
        for text, piece in shuffled_pieces(texts, n_sentences, trainer.rng):
            tokens, trees = self.tokens(text.words_of(piece)), text.trees[piece]
            no_presets = np.zeros(len(tokens), dtype=np.int8)
            # The limits on length and on swaps are lifted: they must not rule out a gold tree.
            system = TransitionSystem(tokens, timing, no_presets, NO_LIMIT, is_in_beam, NO_LIMIT)
            oracle = Oracle(trees, timing, settings.oracle)
            scoring = self.classifiers["arcs"].for_training()
            task = ParseTask(system, *scoring, oracle, self._templates_in_beam, n_labels)
            trainer.learn(task)
            trainer.counts.update(swaps=task.n_swaps, sentences=int(task.starts.sum()))
            if not is_in_beam:
                scoring = self.classifiers["labeller"].for_training()
                labeller = LabelTask(tokens, trees.heads, n_labels, *scoring, trees.labels)
                trainer.learn_greedily(labeller)
        trainer.counts["fallbacks"] = sum(text.trees.n_too_tangled for text in texts)

    def save_inventory(self, file: ModelFile) -> None:
        super().save_inventory(file)
        file.values.update(labels=self.labels, timing=self.timing)
        file.values.update(trivial=self.has_trivial_trees, tagged=self.was_trained_on_tags)
        if not self.is_of_first_release:
            file.values["blank_lines"] = True
        if self.context:
            file.values.update({f"trust.{name}": v for name, v in self.trust._asdict().items()})

    def load_inventory(self, file: ModelFile) -> None:
        super().load_inventory(file)
        self.labels, self.timing = file.strings("labels"), file.value("timing", str)
        self.has_trivial_trees = file.value("trivial", bool)
        self.was_trained_on_tags = file.value("tagged", bool)
        self.is_of_first_release = "blank_lines" not in file.values
        if "context" in file.values:
            self.trust = Trust(*(file.value(f"trust.{name}", float) for name in Trust._fields))
        if not all(0 <= value <= HUGE for value in self.trust):
            raise ModelFileError("its trust in its context model is out of range")
        if not (0 < len(self.labels) <= MAX_LABELS and all(self.labels) and self.timing in TIMINGS):
            raise ModelFileError("its labels or its boundary timing are malformed")
        if self.has_labels_in_beam == ("labeller" in self.classifiers):
            raise ModelFileError("it must have one way to label arcs")


def evidence_of(pauses: np.ndarray, neutral: float | None = None) -> np.ndarray:
    """By how many seconds each pause is longer than one that leaves the odds as they were.

    That length follows from the speakers' own pauses, so a slow speaker gets no more sentences.
    A pause of 0 is unknown, and stays 0.
    """
    if neutral is None:
        neutral = np.log(np.exp(PAUSE_STEEPNESS * pauses).mean()) / PAUSE_STEEPNESS
    return np.where(pauses != 0, pauses - neutral, 0).astype(np.float32)
