"""Turn a student's floats into the integers that the kernel runs."""

import numpy as np
import torch

from spacy_structpred.context.embedding import STEPS_IN_ONE
from spacy_structpred.context.matrices import (
    BLOCK,
    LARGEST_GROUP_SUM,
    IntegerMatrix,
    largest_group_sums,
)
from spacy_structpred.context.weights import ContextWeights
from spacy_structpred.training.teaching.student import Student

# Rounding adds half a step at most to each weight of a group, which has half a block's.
_GROUP_SUM = LARGEST_GROUP_SUM - BLOCK // 4
_ZERO_UNIT = _UNITS_IN_ONE = 128
# The scale of a matrix whose weights are in steps of 1: outputs in Q8, after a shift of 15 bits.
_SCALE_OF_ONE = 2**8 * 2**15 / _UNITS_IN_ONE
# The kernel takes the sigmoid of the input, forget and output gates as the tanh of half the sum.
_SHARES_OF_GATES = (0.5, 0.5, 1, 0.5)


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
