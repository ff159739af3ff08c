"""Write the running text of pinned repositories into plain files, one for each source."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from scripts.repositories import read_files
from spacy_structpred.storage.atomic import write_bytes

ALL = 10**9


class Source(NamedTuple):
    repositories: list[str]
    clean: Callable[[str], Iterable[str]]
    # The limits keep a large source, or a long book, from outweighing the rest.
    max_words: int = ALL
    max_words_of_file: int = ALL
    n_held_back: int = 0
    folder: str = ""


def write_sources(sources: Mapping[str, Source], assets: Path, folder: Path) -> None:
    for name, source in sources.items():
        documents = islice(documents_of(source, assets), source.n_held_back, None)
        paragraphs = (p for each in documents for p in first_words(each, source.max_words_of_file))
        write_text(folder / f"{name}.txt", first_words(paragraphs, source.max_words))
        print(f"Wrote the {name}")


def documents_of(source: Source, assets: Path) -> Iterator[list[str]]:
    return (paragraphs for _, paragraphs in files_of(source, assets))


def files_of(source: Source, assets: Path) -> Iterator[tuple[str, list[str]]]:
    """Each with its paragraphs, in an order that is arbitrary and fixed. A copy is left out."""
    folders = (read_files(name, assets, source.folder) for name in source.repositories)
    files = [file for folder in folders for file in folder.items()]
    seen = set()
    for _, data in sorted(files, key=lambda file: zlib.crc32(file[0].encode())):
        text = data.decode("utf-8-sig", "replace")
        paragraphs = tuple(filter(None, source.clean(text)))
        if paragraphs and hash(paragraphs) not in seen:
            seen.add(hash(paragraphs))
            yield text, list(paragraphs)


def first_words(paragraphs: Iterable[str], n_words: int) -> Iterator[str]:
    """Whole paragraphs, until there are so many words."""
    for paragraph in paragraphs:
        if n_words <= 0:
            return
        n_words -= len(paragraph.split())
        yield paragraph


def sample_of(folder: Path, words: Mapping[str, int]) -> Iterator[str]:
    """Paragraphs from all over the files of `write_sources`, up to so many words of each."""
    for source, n_words in words.items():
        paragraphs = (folder / f"{source}.txt").read_text("utf-8").split("\n\n")
        Random(0).shuffle(paragraphs)
        yield from first_words(paragraphs, n_words)


def write_text(path: Path, paragraphs: Iterable[str]) -> None:
    write_bytes(path, "".join(f"{paragraph}\n\n" for paragraph in paragraphs).encode())


def on_one_line(text: str) -> str:
    return " ".join(text.split())
