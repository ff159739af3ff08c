"""Cut long instances into pieces, and mix those of many, so that updates come sooner."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeVar

Whole = TypeVar("Whole")


def interleaved_pieces(
    wholes: Sequence[Whole], lengths: Sequence[int], size: int, rng: Random
) -> Iterator[tuple[Whole, int, int]]:
    """Cut each at new places, and mix the pieces while each whole keeps its order."""
    pieces: list[tuple[float, Whole, int, int]] = []
    for whole, length in zip(wholes, lengths):
        cuts = [0, *(range(rng.randrange(size) + 1, length, size) if size else ()), length]
        times = sorted(rng.random() for _ in cuts[1:])
        pieces += zip(times, [whole] * len(times), cuts, cuts[1:])
    return (piece[1:] for piece in sorted(pieces, key=lambda piece: piece[0]))
