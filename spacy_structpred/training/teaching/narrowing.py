"""Make a student narrower, so that it is faster and still knows most of what it did.

A layer keeps the units that matter most to the next one and are least like the others. Whatever
read a unit that is gone reads instead the mix of the kept ones that is closest to it.
"""

from collections.abc import Sequence

import torch

from spacy_structpred.context.model import N_GATES
from spacy_structpred.training.teaching.batches import Batch
from spacy_structpred.training.teaching.student import Student

# It keeps the inverse finite where a unit is always 0 or a copy of another.
_RIDGE = 1e-4


@torch.no_grad()
def narrowed(wide: Student, width: int, samples: Sequence[Batch]) -> Student:
    narrow = Student(wide.vocabulary, wide.labels, wide.shape._replace(state_width=width))
    narrow.vectors.load_state_dict(wide.vectors.state_dict())
    wide_width, wide_lstms, lstms = wide.shape.state_width, wide.lstms(), narrow.lstms()
    states = [wide.states(batch.rows) for batch in samples]
    of_inputs = torch.eye(wide.shape.vector_width)
    for layer, own_states in enumerate(zip(*states)):
        products = _mean_products(torch.cat([each.flatten(0, 1) for each in own_states]))
        readers = [of_word.weights for of_word, _ in wide_lstms[2 * layer + 2 : 2 * layer + 4]]
        worths = torch.cat(readers or [wide.output.weight]).square().sum(0)
        worths /= products.inverse().diag()
        kept = worths.view(2, wide_width).topk(width).indices.sort().values
        for way, units in enumerate(kept):
            own = slice(way * wide_width, (way + 1) * wide_width)
            rows = torch.cat([units + gate * wide_width for gate in range(N_GATES)])
            mixes = of_inputs, _closest_mixes(products[own, own], units)
            for new, old, mix in zip(lstms[2 * layer + way], wide_lstms[2 * layer + way], mixes):
                new.weights[:], new.biases[:] = old.weights[rows] @ mix, old.biases[rows]
        of_inputs = _closest_mixes(products, torch.cat([kept[0], kept[1] + wide_width]))
    narrow.output.weight[:] = wide.output.weight @ of_inputs
    narrow.output.bias[:] = wide.output.bias
    return narrow


def _mean_products(states: torch.Tensor) -> torch.Tensor:
    return states.T @ states / len(states) + _RIDGE * torch.eye(states.shape[1])


def _closest_mixes(products: torch.Tensor, kept: torch.Tensor) -> torch.Tensor:
    """For each unit, its weights on the kept ones by least squares."""
    return torch.linalg.solve(products[kept][:, kept], products[kept]).T
