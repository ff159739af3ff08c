"""Cut a sequence where a test of two neighbours says so."""

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def runs_of(items: Iterable[T], are_apart: Callable[[T, T], object]) -> list[list[T]]:
    runs: list[list[T]] = []
    for item in items:
        if runs and not are_apart(runs[-1][-1], item):
            runs[-1].append(item)
        else:
            runs.append([item])
    return runs
