"""Multiply in 16-bit floats where the CPU has them, which is several times as fast."""

import torch


def quick_products() -> torch.autocast:
    abilities = torch.cpu.get_capabilities()
    has_short_floats = any(abilities.get(name) for name in ("avx512_bf16", "amx_bf16"))
    return torch.autocast("cpu", torch.bfloat16, enabled=has_short_floats)
