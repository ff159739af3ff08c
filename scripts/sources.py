"""Download corpora. Some come as a file for each document, and are joined."""

import io
import re
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.request import urlopen
from zipfile import ZipFile

Get = Callable[[str], bytes]


def read_address(address: str) -> bytes:
    """A URL or a path, as for `spacy project assets`."""
    if "://" not in address:
        return Path(address).read_bytes()
    with urlopen(address, timeout=60) as response:
        return response.read()


def download(asset: dict[str, Any], get: Get = read_address) -> bytes:
    if "url" in asset:
        return read_address(asset["url"])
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
