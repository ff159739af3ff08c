"""Mentions as brackets on words, the way that CorefUD and CoNLL-2012 both write them."""

import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from spacy_structpred.doc.clusters import Cluster, Extent
from spacy_structpred.files.source import FormatError


class BracketReader:
    """Collects the mentions of one document."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._open: dict[str, list[tuple[int, int]]] = defaultdict(list)
        self._mentions: dict[str, Cluster] = defaultdict(list)

    def open(self, name: str, start: int, line: int) -> None:
        self._open[name].append((start, line))
        self._mentions.setdefault(name, [])

    def close(self, name: str, end: int, line: int, cluster: str | None = None) -> None:
        """End the latest open mention of `name`, and add it to `cluster`, by default `name`."""
        if not self._open[name]:
            raise FormatError(self._path, line, f"mention {name} is closed but was never opened")
        start, _ = self._open[name].pop()
        if start < end:
            self._mentions[name if cluster is None else cluster].append((start, end))

    def clusters(self) -> dict[str, Cluster]:
        for name, unclosed in self._open.items():
            if unclosed:
                raise FormatError(self._path, unclosed[0][1], f"mention {name} is never closed")
        return self._mentions


class Bracket(NamedTuple):
    cluster: int
    extent: Extent
    opens: bool
    closes: bool


def brackets_by_word(clusters: Sequence[Cluster]) -> dict[int, list[Bracket]]:
    """On each word, inner mentions close before outer ones, and outer ones open first."""
    brackets: dict[int, list[Bracket]] = defaultdict(list)
    for number, cluster in enumerate(clusters):
        for start, end in _without_crossing(cluster):
            for word in {start, end - 1}:
                brackets[word].append(Bracket(number, (start, end), word == start, word == end - 1))
    for on_word in brackets.values():
        has_opening = any(not bracket.closes for bracket in on_word)
        on_word.sort(key=lambda bracket: _rank(bracket, has_opening))
    return brackets


def _rank(bracket: Bracket, has_opening: bool) -> tuple[int, int]:
    length = bracket.extent[1] - bracket.extent[0]
    return (1, -length) if bracket.opens and has_opening else (0, length)


def _without_crossing(cluster: Cluster) -> Iterator[Extent]:
    open_ends: list[int] = []
    for start, end in cluster:
        while open_ends and open_ends[-1] <= start:
            open_ends.pop()
        if open_ends and open_ends[-1] < end:
            warnings.warn(
                f"The mention of words {start} to {end - 1} crosses another of its cluster. "
                "Brackets cannot say that, so it is left out; JSON Lines would keep it.",
                stacklevel=2,
            )
        else:
            open_ends.append(end)
            yield start, end
