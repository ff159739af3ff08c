"""An optimizer for the student's matrices (Jordan and others, 2024, "Muon").

It makes each update orthogonal, which teaches a small network more from the same text than Adam
does. PyTorch's own version always computes in 16-bit floats, which many CPUs lack.
"""

from collections.abc import Iterable
from typing import Any

import torch

from spacy_structpred.training.teaching.course import quick_products

MOMENTUM = 0.95
N_ITERATIONS = 5
# Of a polynomial that drives every singular value to about 1.
LINEAR, CUBIC, QUINTIC = 3.4445, -4.775, 2.0315


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[torch.Tensor], rate: float, decay: float) -> None:
        """`rate` is the root mean square of an update."""
        super().__init__(matrices, {"lr": rate, "decay": decay})

    @torch.no_grad()
    @quick_products()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for matrix in group["params"]:
                velocity = self.state[matrix].setdefault("velocity", torch.zeros_like(matrix))
                velocity.lerp_(matrix.grad, 1 - MOMENTUM)
                update = _orthogonalised(matrix.grad.lerp(velocity, MOMENTUM))
                matrix.mul_(1 - group["lr"] * group["decay"])
                matrix.sub_(update, alpha=group["lr"] * len(matrix) ** 0.5)


def _orthogonalised(matrix: torch.Tensor) -> torch.Tensor:
    """Quickest for a matrix with more rows than columns."""
    matrix = matrix / matrix.norm().clamp(min=1e-9)
    for _ in range(N_ITERATIONS):
        square = matrix.T @ matrix
        factor = torch.addmm(square, square, square, beta=CUBIC, alpha=QUINTIC)
        matrix = torch.addmm(matrix, matrix, factor, beta=LINEAR)
    return matrix
