"""Between the student's floats and the kernel's integers, in both directions."""

import numpy as np
import torch

from spacy_structpred.context.embedding import STEPS_IN_ONE
from spacy_structpred.context.layout import Labels
from spacy_structpred.context.matrices import (
    BLOCK,
    LARGEST_GROUP_SUM,
    SCALE_OF_ONE,
    UNITS_IN_ONE,
    IntegerMatrix,
    largest_group_sums,
)
from spacy_structpred.context.model import ContextWeights
from spacy_structpred.training.teaching.batches import Vocabulary
from spacy_structpred.training.teaching.student import Shape, Student

# Rounding adds half a step at most to each weight of a group, which has half a block's.
_GROUP_SUM = LARGEST_GROUP_SUM - BLOCK // 4
_ZERO_UNIT = 128
# The kernel takes the sigmoid of the input, forget and output gates as the tanh of half the sum.
_SHARES_OF_GATES = (0.5, 0.5, 1, 0.5)


def quantise(student: Student, language: str) -> ContextWeights:
    shares = np.repeat(_SHARES_OF_GATES, student.shape.state_width)

    def gates(weights: torch.Tensor, biases: torch.Tensor) -> IntegerMatrix:
        return _in_integers(_array(weights) * shares[:, None], _array(biases) * shares)

    lstms = [(gates(*of_word), gates(*of_state)) for of_word, of_state in student.lstms()]
    padding = 0, student.labels.n_padded_outputs - student.labels.n_outputs
    weights, biases = _array(student.output.weight), _array(student.output.bias)
    output = _in_integers(np.pad(weights, [padding, (0, 0)]), np.pad(biases, padding))
    vectors = np.rint(_array(student.vectors.weight) * STEPS_IN_ONE).clip(-128, 127).astype(np.int8)
    return ContextWeights(
        language, student.labels, student.vocabulary.known, vectors, lstms, output
    )


@torch.no_grad()
def student_from(start: ContextWeights, labels: Labels) -> Student:
    """A student that knows what `start` does. Classes that `start` lacks begin at random."""
    shape = Shape(start.vectors.shape[1], start.state_width, len(start.lstms) // 2)
    student = Student(Vocabulary(start.known), labels, shape)
    student.vectors.weight[:] = _tensor(start.vectors / STEPS_IN_ONE)
    shares = np.repeat(_SHARES_OF_GATES, start.state_width)
    for own, matrices in zip(student.lstms(), start.lstms):
        for gates, (weights, biases) in zip(own, map(IntegerMatrix.in_floats, matrices)):
            gates.weights[:] = _tensor(weights / shares[:, None])
            gates.biases[:] = _tensor(biases / shares)
    known = {name: row for row, name in enumerate(start.labels.output_names())}
    weights, biases = start.output.in_floats()
    for row, name in enumerate(labels.output_names()):
        if name in known:
            student.output.weight[row] = _tensor(weights[known[name]])
            student.output.bias[row] = biases[known[name]]
    return student


def _in_integers(weights: np.ndarray, biases: np.ndarray) -> IntegerMatrix:
    """Each output has the finest steps that the kernel's limit on a group allows."""
    scales = np.ceil(largest_group_sums(weights) / _GROUP_SUM * SCALE_OF_ONE).clip(min=1)
    steps = scales / SCALE_OF_ONE
    integers = np.rint(weights / steps[:, None])
    offsets = np.rint(biases * UNITS_IN_ONE / steps) - _ZERO_UNIT * integers.sum(axis=1)
    return IntegerMatrix(
        integers.astype(np.int8), offsets.astype(np.int32), scales.astype(np.int32)
    )


def _array(values: torch.Tensor) -> np.ndarray:
    return values.detach().double().numpy()


def _tensor(values: np.ndarray) -> torch.Tensor:
    return torch.from_numpy(values).float()
