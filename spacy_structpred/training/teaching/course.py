"""The training loop of both networks, which can be stopped at any time and resumed."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm

from spacy_structpred.storage.atomic import replacing

# Gives the batches of one short stretch of training. It must give the same ones on every call.
Lesson = Callable[[], Sequence[Any]]

SECONDS_BETWEEN_SAVES = 90
LARGEST_GRADIENT = 2.0
# The learning rate rises from 0 over the first share of a course, and falls to 0 over the last.
WARMING_SHARE = 0.02
COOLING_SHARE = 0.7


def take_course(
    name: str,
    network: torch.nn.Module,
    optimizers: Sequence[torch.optim.Optimizer],
    lessons: Sequence[Lesson],
    checkpoint: Path,
) -> None:
    """Train `network`, which gives the loss of a batch, on the lessons that `checkpoint` lacks."""
    learners: list[Any] = [network, *optimizers]
    peak_rates = [group["lr"] for group in _groups(optimizers)]
    n_done = _restore(learners, checkpoint)
    saved_at = time.monotonic()
    progress = tqdm(lessons[n_done:], name, len(lessons), initial=n_done, unit="lesson")
    for number, lesson in enumerate(progress, n_done):
        torch.manual_seed(number)
        batches, total_loss = lesson(), 0.0
        for step, batch in enumerate(batches):
            share = _share_of_peak((number + (step + 0.5) / len(batches)) / len(lessons))
            for group, peak in zip(_groups(optimizers), peak_rates):
                group["lr"] = peak * share
            total_loss += _learn(network, optimizers, batch)
        progress.set_postfix(loss=total_loss / max(len(batches), 1), refresh=False)
        if number + 1 == len(lessons) or time.monotonic() - saved_at > SECONDS_BETWEEN_SAVES:
            with replacing(checkpoint) as draft:
                torch.save([number + 1, [learner.state_dict() for learner in learners]], draft)
            saved_at = time.monotonic()


def _restore(learners: Sequence[Any], checkpoint: Path) -> int:
    """Return the number of lessons that are done."""
    if not checkpoint.exists():
        return 0
    n_done, states = torch.load(checkpoint, weights_only=True)
    for learner, state in zip(learners, states):
        learner.load_state_dict(state)
    return n_done


def _groups(optimizers: Sequence[torch.optim.Optimizer]) -> list[dict[str, Any]]:
    return [group for optimizer in optimizers for group in optimizer.param_groups]


def _share_of_peak(done: float) -> float:
    return min(done / WARMING_SHARE, 1, (1 - done) / COOLING_SHARE)


def _learn(
    network: torch.nn.Module, optimizers: Sequence[torch.optim.Optimizer], batch: Any
) -> float:
    network.zero_grad()
    with quick_products():
        loss = network(batch)
    loss.backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), LARGEST_GRADIENT)
    for optimizer in optimizers:
        optimizer.step()
    return loss.item()


def quick_products() -> torch.autocast:
    """Multiply in 16-bit floats where the CPU has them, which is several times as fast."""
    abilities = torch.cpu.get_capabilities()
    has_short_floats = any(abilities.get(name) for name in ("avx512_bf16", "amx_bf16"))
    return torch.autocast("cpu", torch.bfloat16, enabled=has_short_floats)
