"""Between a network's scores and GUESSES: the loss one way, and the best choices the other."""

import numpy as np
import torch

from spacy_structpred.training.teaching.labelled_text import GUESSES, N_GUESSES

# The score of what cannot be. It is finite, because a probability of 0 may multiply it.
IMPOSSIBLE = -1e4


def loss_of(scores: torch.Tensor, guesses: np.ndarray) -> torch.Tensor:
    """The cross-entropy, summed over words. The last axis of `scores` has the choices."""
    choices = torch.from_numpy(guesses["choices"].astype(np.int64))
    chances = torch.from_numpy(guesses["chances"].astype(np.float32))
    return -(scores.log_softmax(-1, torch.float32).gather(-1, choices) * chances).sum()


def best_guesses(scores: torch.Tensor) -> np.ndarray:
    n_guesses = min(N_GUESSES, scores.shape[-1])
    best = scores.topk(n_guesses)
    guesses = np.zeros(scores.shape[:-1], GUESSES)
    guesses["choices"][..., :n_guesses] = best.indices.numpy()
    guesses["chances"][..., :n_guesses] = best.values.softmax(-1, torch.float32).numpy()
    return guesses


def heads_as_places(heads: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Count the heads of each row of words from the row's start, and forget those outside it."""
    places = heads["choices"] + np.arange(heads.shape[1])[:, None]
    is_inside = (places >= 0) & (places < lengths[:, None, None])
    placed = np.empty_like(heads)
    placed["choices"], placed["chances"] = places * is_inside, heads["chances"] * is_inside
    return placed
