"""Run a transformer pipeline's entity recogniser as fast as a CPU allows."""

from collections.abc import Sequence
from typing import Any

import spacy
import torch
from spacy.tokens import Doc

_LARGEST_BYTE = 127
# Few enough for their activations to stay in the cache.
_TEXTS_IN_BATCH = 6


class EntityTeacher:
    def __init__(self, name: str) -> None:
        self._nlp = spacy.load(name, enable=["transformer", "ner"])
        transformer: Any = self._nlp.get_pipe("transformer")
        for node in transformer.model.walk():
            for shim in node.shims:
                _multiply_in_bytes(shim._model)

    def label(self, texts: Sequence[str]) -> list[Doc]:
        """Shortest first, because a batch is padded to its longest text."""
        docs = sorted(map(self._nlp.make_doc, texts), key=len)
        labelled = []
        for doc in self._nlp.pipe(docs, batch_size=_TEXTS_IN_BATCH):
            doc.user_data.clear()  # The transformer's vectors
            labelled.append(doc)
        return labelled


class _ByteLinear(torch.nn.Module):
    """Each word has its own scale. PyTorch's one scale for a batch loses many entities."""

    def __init__(self, linear: torch.nn.Linear) -> None:
        super().__init__()
        weights, scales = _in_bytes(linear.weight.detach())
        self.weights, self.scales, self.bias = weights.T.contiguous(), scales.T, linear.bias

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        rows, scales = _in_bytes(inputs.flatten(0, -2))
        outputs = torch.addcmul(self.bias, torch._int_mm(rows, self.weights) * scales, self.scales)
        return outputs.unflatten(0, inputs.shape[:-1])


def _in_bytes(rows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    scales = rows.abs().amax(-1, keepdim=True).clamp_min(1e-8) / _LARGEST_BYTE
    return (rows / scales).round_().to(torch.int8), scales


def _multiply_in_bytes(module: torch.nn.Module) -> None:
    for name, child in module.named_children():
        if isinstance(child, torch.nn.Linear):
            setattr(module, name, _ByteLinear(child))
        else:
            _multiply_in_bytes(child)
