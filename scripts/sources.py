"""Download corpora. Some come as a file for each document, and are joined."""

import io
import re
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import IO, Any
from urllib.request import urlopen
from zipfile import ZipFile

from scripts.repositories import as_archive, wanted_files

Get = Callable[[str], bytes]


def open_address(address: str) -> IO[bytes]:
    """A URL or a path, as for `spacy project assets`."""
    return urlopen(address, timeout=60) if "://" in address else Path(address).open("rb")


def read_address(address: str) -> bytes:
    with open_address(address) as file:
        return file.read()


def download(asset: dict[str, Any], get: Get = read_address) -> bytes:
    if "url" in asset:
        return read_address(asset["url"])
    if "repository" in asset:
        with open_address(asset["archive"]) as archive:
            return as_archive(wanted_files(asset["repository"], archive, has_top_folder=True))
    join = {"ontogum": _join_ontogum, "litbank": _join_litbank}
    corpus, split = PurePosixPath(asset["dest"]).stem.split("-")
    return join[corpus](asset["joined_from"], split, get)


def _join_ontogum(repository: str, split: str, get: Get) -> bytes:
    sections = get(f"{repository}/splits.md").decode().split("\n## ")
    section = "".join(section for section in sections if section.split()[:1] == [split])
    # The text of the Reddit documents is withheld.
    names = [name for name in re.findall(r"GUM_\w+", section) if "_reddit_" not in name]
    return _join([get(f"{repository}/coref/ontogum/conllu/{name}.conllu") for name in names], 2)


def _join_litbank(archive_url: str, split: str, get: Get) -> bytes:
    """Of every ten books, eight are for training, one for development and one for testing."""
    archive = ZipFile(io.BytesIO(get(archive_url)))
    books = sorted(
        name for name in archive.namelist() if re.search(r"/coref/conll/.*\.conll$", name)
    )
    places = {"train": range(8), "dev": [8], "test": [9]}[split]
    return _join([archive.read(book) for i, book in enumerate(books) if i % 10 in places], 1)


def _join(documents: list[bytes], n_final_newlines: int) -> bytes:
    return b"".join(document.rstrip(b"\n") + b"\n" * n_final_newlines for document in documents)
