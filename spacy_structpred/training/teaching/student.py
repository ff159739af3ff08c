"""The context model as it is taught, in floats."""

from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from spacy_structpred.context.layout import ARC_KINDS, REACH, Labels
from spacy_structpred.training.teaching.batches import Batch, Vocabulary
from spacy_structpred.training.teaching.guessing import IMPOSSIBLE, heads_as_places, loss_of
from spacy_structpred.training.teaching.labelled_text import UNKNOWN
from spacy_structpred.training.teaching.muon import Muon

VECTOR_WIDTH = 96
N_LAYERS = 2
# How PyTorch's names of the weights end.
DIRECTIONS = ("l0", "l0_reverse")
FIRST_VECTOR_SIZE, BORROWED_VECTOR_SIZE = 0.05, 0.15
MATRIX_RATE, MATRIX_DECAY = 1e-3, 0.05
OTHER_RATE, OTHER_DECAY = 5e-3, 0.03
# At this share of their rate, taught vectors forget less of the words that a short text lacks.
GENTLE_SHARE = 0.3
# How much each output counts in the loss. Those of syntax count once.
BOUNDARY_WEIGHT = 3.0
CLASS_WEIGHTS = {"mark": 2.0, "case": 0.5, "entity": 0.6}


class Shape(NamedTuple):
    vector_width: int
    state_width: int
    n_layers: int


class Gates(NamedTuple):
    """What an LSTM adds to its gates for a word, or for its last state."""

    weights: torch.Tensor
    biases: torch.Tensor


class Student(nn.Module):
    def __init__(self, vocabulary: Vocabulary, labels: Labels, shape: Shape) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.vocabulary, self.labels, self.shape = vocabulary, labels, shape
        self.vectors = nn.EmbeddingBag(vocabulary.unknown_rows[-1], shape.vector_width, mode="sum")
        nn.init.normal_(self.vectors.weight, std=FIRST_VECTOR_SIZE)
        input_widths = [shape.vector_width] + (shape.n_layers - 1) * [2 * shape.state_width]
        self.layers = nn.ModuleList(
            nn.LSTM(width, shape.state_width, bidirectional=True) for width in input_widths
        )
        self.output = nn.Linear(2 * shape.state_width, labels.n_outputs)

    def lstms(self) -> list[tuple[Gates, Gates]]:
        """Two for each layer, forwards and backwards."""

        def gates(layer: nn.Module, name: str) -> Gates:
            return Gates(layer.get_parameter(f"weight_{name}"), layer.get_parameter(f"bias_{name}"))

        return [
            (gates(layer, f"ih_{way}"), gates(layer, f"hh_{way}"))
            for layer in self.layers
            for way in DIRECTIONS
        ]

    @torch.no_grad()
    def borrow_vectors(self, vectors: torch.Tensor) -> None:
        """Start each known word from the main directions of its vector in a larger model."""
        vectors = functional.normalize(vectors - vectors.mean(0))
        directions = torch.linalg.svd(vectors, full_matrices=False).U[:, : self.shape.vector_width]
        first = self.vocabulary.unknown_rows[0] + 1
        rows = self.vectors.weight[first : first + len(vectors), : directions.shape[1]]
        rows[:] = directions * BORROWED_VECTOR_SIZE * len(vectors) ** 0.5

    def optimizers(self, is_gentle: bool = False) -> list[torch.optim.Optimizer]:
        matrices = [weights for weights in self.layers.parameters() if weights.dim() == 2]
        others = [weights for weights in self.parameters() if weights not in set(matrices)]
        rate = OTHER_RATE * (GENTLE_SHARE if is_gentle else 1)
        adam = torch.optim.AdamW(others, rate, (0.9, 0.99), 1e-8, OTHER_DECAY, fused=True)
        return [Muon(matrices, MATRIX_RATE, MATRIX_DECAY), adam]

    def states(self, rows: np.ndarray) -> list[torch.Tensor]:
        """Those of each layer, by word and window."""
        n_windows, length, _ = rows.shape
        vectors = self.vectors(torch.from_numpy(rows).transpose(0, 1).flatten(0, 1))
        states = [functional.hardtanh(vectors).view(length, n_windows, -1)]
        for layer in self.layers:
            states.append(layer(states[-1])[0])
        return states[1:]

    def scores(self, rows: np.ndarray) -> dict[str, torch.Tensor]:
        """Each output by window and word. `head` has a score for every word of the window."""
        n_windows, length, _ = rows.shape
        columns = self.labels.outputs()
        outputs = self.output(self.states(rows)[-1].transpose(0, 1))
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
