"""Pauses as evidence for the start of a sentence."""

import numpy as np

# For each second of silence, the log odds of a boundary rise by so much.
_STEEPNESS = 4.0


def evidence_of(pauses: np.ndarray) -> np.ndarray:
    """By how many seconds each pause is longer than one that leaves the odds as they were.

    That length follows from the speakers' own pauses, so a slow speaker gets no more sentences.
    A pause of 0 is unknown, and stays 0.
    """
    neutral = np.log(np.exp(_STEEPNESS * pauses).mean()) / _STEEPNESS
    return np.where(pauses != 0, pauses - neutral, 0).astype(np.float32)
