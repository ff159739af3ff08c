"""Download corpora. Some come as a file for each document, and are joined."""

import io
import re
from pathlib import PurePosixPath
from typing import Any
from urllib.request import urlopen
from zipfile import ZipFile


def download(asset: dict[str, Any]) -> bytes:
    if "url" in asset:
        return _get(asset["url"])
    join = {"ontogum": _join_ontogum, "litbank": _join_litbank}
    corpus, split = PurePosixPath(asset["dest"]).stem.split("-")
    return join[corpus](asset["joined_from"], split)


def _join_ontogum(repository: str, split: str) -> bytes:
    sections = _get(f"{repository}/splits.md").decode().split("\n## ")
    section = next(section for section in sections if section.split()[0] == split)
    # The text of the Reddit documents is withheld.
    names = [name for name in re.findall(r"GUM_\w+", section) if "_reddit_" not in name]
    return _join([_get(f"{repository}/coref/ontogum/conllu/{name}.conllu") for name in names], 2)


def _join_litbank(archive_url: str, split: str) -> bytes:
    """Of every ten books, eight are for training, one for development and one for testing."""
    archive = ZipFile(io.BytesIO(_get(archive_url)))
    books = sorted(
        name for name in archive.namelist() if re.search(r"/coref/conll/.*\.conll$", name)
    )
    places = {"train": range(8), "dev": [8], "test": [9]}[split]
    return _join([archive.read(book) for i, book in enumerate(books) if i % 10 in places], 1)


def _join(documents: list[bytes], n_final_newlines: int) -> bytes:
    return b"".join(document.rstrip(b"\n") + b"\n" * n_final_newlines for document in documents)


def _get(url: str) -> bytes:
    with urlopen(url, timeout=60) as response:
        return response.read()
