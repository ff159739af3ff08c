"""The network's matrices in integers. kernel.h says how they are used.

They are dense. Pruning them in blocks saves little more time with AVX2 than narrowing them does,
and less with VNNI, and the network recovers from it more slowly.
"""

from functools import reduce
from typing import NamedTuple

import numpy as np

from spacy_structpred.storage.model_file import ModelFile, ModelFileError

BLOCK = 16
LARGEST_GROUP_SUM = 128
UNITS_IN_ONE = 128
# The scale of a matrix whose weights are in steps of 1: outputs in Q8, after a shift of 15 bits.
SCALE_OF_ONE = 2**8 * 2**15 / UNITS_IN_ONE
_CACHE_LINE = 64


class IntegerMatrix(NamedTuple):
    weights: np.ndarray  # By output and input.
    biases: np.ndarray
    scales: np.ndarray

    def save(self, file: ModelFile, name: str) -> None:
        for part, array in self._asdict().items():
            file.arrays[f"{name}.{part}"] = array.ravel()

    @classmethod
    def load(cls, file: ModelFile, name: str, n_outputs: int, n_inputs: int) -> "IntegerMatrix":
        weights = file.array(f"{name}.weights", np.int8)
        biases, scales = (file.array(f"{name}.{part}", np.int32) for part in ("biases", "scales"))
        if (len(weights), len(biases), len(scales)) != (n_outputs * n_inputs, n_outputs, n_outputs):
            raise ModelFileError(f"its matrix {name!r} has the wrong size")
        weights = weights.reshape(n_outputs, n_inputs)
        if largest_group_sums(weights.astype(np.int32)).max() > LARGEST_GROUP_SUM:
            raise ModelFileError(f"its matrix {name!r} has weights that are too large")
        return cls(weights, biases, scales)

    @property
    def centred_biases(self) -> np.ndarray:
        """For inputs from which 128 has been taken. Like a kernel's sums, they may wrap round."""
        return self.biases + 128 * self.weights.sum(axis=1, dtype=np.int32)

    def in_floats(self) -> tuple[np.ndarray, np.ndarray]:
        """The weights and the biases that it stands for."""
        steps = self.scales / SCALE_OF_ONE
        return self.weights * steps[:, None], self.centred_biases * steps / UNITS_IN_ONE

    def in_kernel_order(self) -> np.ndarray:
        """They start at a cache line, since loads that straddle two take a third longer."""
        blocks = self.weights.reshape(len(self.weights) // BLOCK, BLOCK, -1, 4)
        memory = np.empty(blocks.size + _CACHE_LINE, np.int8)
        ordered = memory[-memory.ctypes.data % _CACHE_LINE :][: blocks.size]
        ordered[:] = blocks.transpose(0, 2, 1, 3).ravel()
        return ordered


def largest_group_sums(weights: np.ndarray) -> np.ndarray:
    """For each output, the most that the weights of one sign add up to in any group."""
    by_sign = np.maximum([weights, -weights], 0)
    # Of every four inputs, the first two are in one group and the last two in the other.
    pairs = (by_sign[..., 0::2] + by_sign[..., 1::2]).reshape(2, len(weights), -1, BLOCK // 4, 2)
    # With NumPy's `sum`, such a short axis would take a twentieth of the time to load a pipeline.
    groups = reduce(np.add, np.moveaxis(pairs, 3, 0))
    return np.maximum(*groups).reshape(len(weights), -1).max(axis=1)
