"""Cut raw text into passages, and deal them into shards that are each a sample of all of it."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain
from pathlib import Path
from unicodedata import normalize

import numpy as np
import spacy

from spacy_structpred.files.source import numbered_lines
from spacy_structpred.formats.reading import format_of, read_docs
from spacy_structpred.storage.atomic import writing_text

# In characters. A passage ends at the first blank line after the one size, or else at the other.
PASSAGE_SIZE, MAX_PASSAGE_SIZE = 2_000, 6_000
PASSAGES_IN_SHARD = 200
WORDS_IN_SHARD = 100_000  # Roughly, in English.
_PART_OF_LINE = re.compile(rf".{{1,{PASSAGE_SIZE}}}(?:\s|$)|.{{{PASSAGE_SIZE}}}|^$")


def write_passages(
    paths: Iterable[Path], encoding: str | None, output: Path, text_column: str | None = None
) -> int:
    """Write a string of JSON a line, and return how many characters the strings have."""
    n_characters = 0
    with writing_text(output) as file:
        files = (_passages(_lines(path, encoding, text_column)) for path in paths)
        for passage in chain.from_iterable(files):
            file.write(f"{json.dumps(passage)}\n")
            n_characters += len(passage)
    return n_characters


class Shards:
    """Only the places of the passages are in memory."""

    def __init__(self, passages: Path, fewest: int = 1) -> None:
        self._path = passages
        with passages.open("rb") as file:
            offsets = np.fromiter(accumulate(map(len, file), initial=0), np.int64)[:-1]
        n_shards = max(round(len(offsets) / PASSAGES_IN_SHARD), fewest)
        self._offsets = np.array_split(np.random.default_rng(0).permutation(offsets), n_shards)

    def __len__(self) -> int:
        return len(self._offsets)

    def keep_first(self, n_shards: int) -> None:
        del self._offsets[n_shards:]

    def read(self, number: int) -> Iterator[str]:
        with self._path.open("rb") as file:
            for offset in self._offsets[number]:
                file.seek(offset)
                yield json.loads(file.readline())


def _passages(lines: Iterable[str]) -> Iterator[str]:
    passage = ""
    for line in lines:
        line = normalize("NFC", line).strip()
        for part in _PART_OF_LINE.findall(line):
            if len(passage) > (MAX_PASSAGE_SIZE if part else PASSAGE_SIZE):
                yield passage.strip()
                passage = ""
            passage += part
        passage += "\n" if passage and not passage.endswith("\n\n") else ""
    if passage.strip():
        yield passage.strip()


def _lines(path: Path, encoding: str | None, text_column: str | None) -> Iterator[str]:
    """Of a file in another format, such as Markdown or a table, those of its documents."""
    if format_of(path) == "text":
        return (line for _, line in numbered_lines(path, encoding))
    docs = read_docs(path, spacy.blank("xx"), encoding=encoding, text_column=text_column)
    return (line for doc in docs for line in [*doc.text.splitlines(), ""])
