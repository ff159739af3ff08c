"""The context model as it is taught, in floats, and how those become the kernel's integers."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from spacy_structpred.context.embedding import STEPS_IN_ONE
from spacy_structpred.context.layout import ARC_KINDS, REACH, Labels
from spacy_structpred.context.matrices import (
    BLOCK,
    LARGEST_GROUP_SUM,
    IntegerMatrix,
    largest_group_sums,
)
from spacy_structpred.context.model import ContextWeights
from spacy_structpred.training.teaching.batches import Batch, Vocabulary
from spacy_structpred.training.teaching.guessing import IMPOSSIBLE, heads_as_places, loss_of
from spacy_structpred.training.teaching.labelled_text import UNKNOWN
from spacy_structpred.training.teaching.muon import Muon

VECTOR_WIDTH = 96
STATE_WIDTH = 112
N_LAYERS = 2
FIRST_VECTOR_SIZE, BORROWED_VECTOR_SIZE = 0.05, 0.15
MATRIX_RATE, MATRIX_DECAY = 1e-3, 0.05
OTHER_RATE, OTHER_DECAY = 5e-3, 0.03
# How much each output counts in the loss. Those of syntax count once.
BOUNDARY_WEIGHT = 3.0
CLASS_WEIGHTS = {"mark": 1.5, "case": 0.5, "entity": 1.0}

# Rounding adds half a step at most to each weight of a group, which has half a block's.
_GROUP_SUM = LARGEST_GROUP_SUM - BLOCK // 4
_ZERO_UNIT = _UNITS_IN_ONE = 128
# The scale of a matrix whose weights are in steps of 1: outputs in Q8, after a shift of 15 bits.
_SCALE_OF_ONE = 2**8 * 2**15 / _UNITS_IN_ONE
# The kernel takes the sigmoid of the input, forget and output gates as the tanh of half the sum.
_SHARES_OF_GATES = (0.5, 0.5, 1, 0.5)


class Student(nn.Module):
    def __init__(self, vocabulary: Vocabulary, labels: Labels) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.vocabulary, self.labels = vocabulary, labels
        self.vectors = nn.EmbeddingBag(vocabulary.unknown_rows[-1], VECTOR_WIDTH, mode="sum")
        nn.init.normal_(self.vectors.weight, std=FIRST_VECTOR_SIZE)
        self.layers = nn.LSTM(VECTOR_WIDTH, STATE_WIDTH, N_LAYERS, bidirectional=True)
        self.output = nn.Linear(2 * STATE_WIDTH, labels.n_outputs)

    @torch.no_grad()
    def borrow_vectors(self, vectors: torch.Tensor) -> None:
        """Start each known word from the main directions of its vector in a larger model."""
        vectors = functional.normalize(vectors - vectors.mean(0))
        directions = torch.linalg.svd(vectors, full_matrices=False).U[:, :VECTOR_WIDTH]
        first = self.vocabulary.unknown_rows[0] + 1
        rows = self.vectors.weight[first : first + len(vectors), : directions.shape[1]]
        rows[:] = directions * BORROWED_VECTOR_SIZE * len(vectors) ** 0.5

    def optimizers(self) -> list[torch.optim.Optimizer]:
        matrices = [weights for weights in self.layers.parameters() if weights.dim() == 2]
        others = [weights for weights in self.parameters() if weights not in set(matrices)]
        adam = torch.optim.AdamW(others, OTHER_RATE, (0.9, 0.99), 1e-8, OTHER_DECAY, fused=True)
        return [Muon(matrices, MATRIX_RATE, MATRIX_DECAY), adam]

    def scores(self, rows: np.ndarray) -> dict[str, torch.Tensor]:
        """Each output by window and word. `head` has a score for every word of the window."""
        n_windows, length, _ = rows.shape
        vectors = self.vectors(torch.from_numpy(rows).transpose(0, 1).flatten(0, 1))
        states, _ = self.layers(functional.hardtanh(vectors).view(length, n_windows, -1))
        columns = self.labels.outputs()
        outputs = self.output(states.transpose(0, 1))
        scores = dict(zip(columns, outputs.split([c.stop - c.start for c in columns.values()], -1)))
        offsets = torch.arange(length) - torch.arange(length)[:, None]
        kinds = torch.from_numpy(ARC_KINDS)[offsets.clamp(-REACH, REACH) + REACH]
        heads = scores["arc_kind"].gather(2, kinds.expand(n_windows, -1, -1))
        heads = heads + IMPOSSIBLE * (offsets.abs() > REACH)
        scores["head"] = heads.baddbmm(scores["wanted_head"], scores["as_head"].mT)
        return scores

    def forward(self, batch: Batch) -> torch.Tensor:
        """The loss for a word."""
        scores, words = self.scores(batch.rows), batch.words
        heads = words["syntax"]["head"].copy()
        heads["chances"] *= np.abs(heads["choices"]) <= REACH
        loss = loss_of(scores["head"], heads_as_places(heads, np.full(len(words), words.shape[1])))
        loss += sum(loss_of(scores[name], words["syntax"][name]) for name in ("tag", "label"))
        starts = torch.from_numpy(words["starts_sentence"].astype(np.float32))
        loss += BOUNDARY_WEIGHT * functional.binary_cross_entropy_with_logits(
            scores["boundary"][..., 0], starts, reduction="sum"
        )
        for name, weight in CLASS_WEIGHTS.items():
            if (words[name] != UNKNOWN).any():
                classes = torch.from_numpy(words[name].astype(np.int64)).flatten()
                loss += weight * functional.cross_entropy(
                    scores[name].flatten(0, 1), classes, ignore_index=UNKNOWN, reduction="sum"
                )
        return loss / words.size


def quantise(student: Student, language: str) -> ContextWeights:
    floats = {name: _array(values) for name, values in student.layers.named_parameters()}
    shares = np.repeat(_SHARES_OF_GATES, student.layers.hidden_size)

    def gates(name: str) -> IntegerMatrix:
        return _matrix(floats[f"weight_{name}"] * shares[:, None], floats[f"bias_{name}"] * shares)

    names = [f"l{n}{way}" for n in range(student.layers.num_layers) for way in ("", "_reverse")]
    lstms = [(gates(f"ih_{name}"), gates(f"hh_{name}")) for name in names]
    padding = 0, student.labels.n_padded_outputs - student.labels.n_outputs
    weights, biases = _array(student.output.weight), _array(student.output.bias)
    output = _matrix(np.pad(weights, [padding, (0, 0)]), np.pad(biases, padding))
    vectors = np.rint(_array(student.vectors.weight) * STEPS_IN_ONE).clip(-128, 127).astype(np.int8)
    return ContextWeights(
        language, student.labels, student.vocabulary.known, vectors, lstms, output
    )


def _matrix(weights: np.ndarray, biases: np.ndarray) -> IntegerMatrix:
    """Each output has the finest steps that the kernel's limit on a group allows."""
    scales = np.ceil(largest_group_sums(weights) / _GROUP_SUM * _SCALE_OF_ONE).clip(min=1)
    steps = scales / _SCALE_OF_ONE
    integers = np.rint(weights / steps[:, None])
    offsets = np.rint(biases * _UNITS_IN_ONE / steps) - _ZERO_UNIT * integers.sum(axis=1)
    return IntegerMatrix(
        integers.astype(np.int8), offsets.astype(np.int32), scales.astype(np.int32)
    )


def _array(values: torch.Tensor) -> np.ndarray:
    return values.detach().double().numpy()
