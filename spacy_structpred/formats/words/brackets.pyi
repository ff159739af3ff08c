from collections.abc import Iterable, Sequence
from pathlib import Path

from spacy.tokens import Span

from spacy_structpred.doc.clusters import Cluster

class BracketReader:
    def __init__(self, path: Path) -> None: ...
    def open(self, name: str, start: int, line: int) -> None: ...
    def close(self, name: str, end: int, line: int, cluster: str | None = None) -> None: ...
    def clusters(self) -> dict[str, Cluster]: ...

class Bracket:
    cluster: int
    start: int
    end: int
    opens: bool
    closes: bool

def clusters_of_words(
    groups: Iterable[tuple[Sequence[Span], Sequence[int]]], n_words_before: list[int]
) -> list[Cluster]: ...
def brackets_by_word(clusters: list[Cluster]) -> dict[int, list[Bracket]]: ...
def numbered_brackets(clusters: list[Cluster], n_words: int) -> list[str]: ...
