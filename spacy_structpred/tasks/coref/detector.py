"""Find mentions: choose the edges for each head, and rate how likely each is to refer."""

from dataclasses import dataclass

import numpy as np

from spacy_structpred.choices import ChoiceTask
from spacy_structpred.learner import Learner
from spacy_structpred.search import Beam
from spacy_structpred.storage.model_file import ModelFile
from spacy_structpred.table import Classifier, Table
from spacy_structpred.tasks.coref.mentions import MENTION_COLUMNS, Mentions
from spacy_structpred.tasks.coref.spans import EDGE_ATOMS, Edges
from spacy_structpred.tasks.coref.templates import EDGE_FEATURES, FILTER_FEATURES
from spacy_structpred.weights import Weights

_FILTER_ATOMS = {f"m.{column}": 1 for column in MENTION_COLUMNS}


@dataclass
class Detector:
    edges: Classifier
    filter: Classifier

    @classmethod
    def blank(cls, bits: int) -> "Detector":
        return cls(
            Classifier(EDGE_FEATURES, EDGE_ATOMS, Table(bits)),
            Classifier(FILTER_FEATURES, _FILTER_ATOMS, Table(bits)),
        )

    def find_spans(self, edges: Edges) -> np.ndarray:
        """Rows of start, end and head, in text order, with each span once."""
        weights = self.edges.table.for_prediction()
        task = ChoiceTask(edges.atoms, edges.bounds, self.edges.templates, weights)
        Beam(task, 1).decode()
        first, last = edges.positions[task.chosen].reshape(-1, 2).T
        return sorted_spans(np.stack([first, last + 1, edges.heads], axis=1))

    def rate(self, mentions: Mentions) -> np.ndarray:
        """Positive for a mention that the training data would mark (section 3.2.2)."""
        scores = self._filter_task(mentions, self.filter.table.for_prediction()).scores()
        return scores[0::2] - scores[1::2]

    def learn_edges(self, edges: Edges, is_correct: np.ndarray, learner: Learner) -> None:
        has_answer = np.add.reduceat(is_correct, edges.bounds[:-1], dtype=int) > 0
        sizes = np.diff(edges.bounds)
        options = np.repeat(has_answer, sizes)
        bounds = np.cumsum([0, *sizes[has_answer]], dtype=np.int32)
        templates, weights = self.edges.templates, self.edges.table.for_training()
        learner.learn(
            ChoiceTask(edges.atoms[options], bounds, templates, weights, is_correct[options])
        )

    def learn_filter(self, mentions: Mentions, is_gold: np.ndarray, learner: Learner) -> None:
        is_correct = np.stack([is_gold, ~is_gold], axis=1).ravel().view(np.uint8)
        learner.learn(self._filter_task(mentions, self.filter.table.for_training(), is_correct))

    def _filter_task(
        self, mentions: Mentions, weights: Weights, is_correct: np.ndarray | None = None
    ) -> ChoiceTask:
        """Each mention competes with a row of zeros, which stands for dropping it."""
        atoms = np.zeros((2 * len(mentions), len(MENTION_COLUMNS)), dtype=np.uint32)
        atoms[0::2] = mentions.atoms()
        bounds = np.arange(0, len(atoms) + 1, 2, dtype=np.int32)
        return ChoiceTask(atoms, bounds, self.filter.templates, weights, is_correct)

    def save(self, file: ModelFile) -> None:
        self.edges.save(file, "edges")
        self.filter.save(file, "filter")

    @classmethod
    def load(cls, file: ModelFile) -> "Detector":
        return cls(
            Classifier.load(file, "edges", EDGE_ATOMS),
            Classifier.load(file, "filter", _FILTER_ATOMS),
        )


def correct_edges(edges: Edges, gold_spans: np.ndarray) -> np.ndarray:
    """Mark the options that are edges of the gold mention with the same head."""
    is_correct = np.zeros(len(edges.positions), dtype=np.uint8)
    for start, end, head in gold_spans.tolist():
        mention, after = np.searchsorted(edges.heads, [head, head + 1])
        if mention == after:
            continue
        if after - mention == 2:
            ends_of_whole = edges.positions[edges.bounds[2 * after - 1] : edges.bounds[2 * after]]
            mention += end > ends_of_whole.min()
        for choice, edge in ((2 * mention, start), (2 * mention + 1, end - 1)):
            options = slice(edges.bounds[choice], edges.bounds[choice + 1])
            is_correct[options] |= edges.positions[options] == edge
    return is_correct


def sorted_spans(spans: np.ndarray) -> np.ndarray:
    """Sort by start and then longest first, and keep one row for each span."""
    keys = (spans[:, 0].astype(np.int64) << 32) - spans[:, 1]
    return spans[np.unique(keys, return_index=True)[1]].astype(np.int32)
