"""Have the transformer of a pipeline such as en_core_web_trf multiply in bytes, which is faster."""

from typing import Any

import torch
from spacy.language import Language

_LARGEST_BYTE = 127


def multiply_in_bytes(nlp: Language) -> None:
    """Without VNNI, PyTorch's integer products are slower than its floats."""
    if not torch.cpu.get_capabilities().get("avx512_vnni"):
        return
    for name in nlp.pipe_names:
        # Other libraries may reach into their layers, and so miss what ours lacks.
        if nlp.get_pipe_meta(name).factory == "curated_transformer":
            transformer: Any = nlp.get_pipe(name)
            for shim in (shim for node in transformer.model.walk() for shim in node.shims):
                _replace_layers(shim._model)


class ByteLinear(torch.nn.Module):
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


def _replace_layers(module: torch.nn.Module) -> None:
    for name, child in module.named_children():
        if isinstance(child, torch.nn.Linear) and child.bias is not None:
            setattr(module, name, ByteLinear(child))
        else:
            _replace_layers(child)
