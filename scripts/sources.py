"""Make the files of assets/ from the archives of their repositories."""

import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from scripts.repositories import as_archive, files_in, name_of, wanted_files


def unpack(archive: Path, paths: Iterable[str]) -> dict[str, bytes]:
    """The `paths` are under assets/ and in one folder, which says how they are made."""
    by_name = {PurePosixPath(path).name: path for path in paths}
    first = PurePosixPath(next(iter(by_name.values())))
    match first.parent.name:
        case "OntoGUM":
            files = _joined_ontogum(archive)
        case "LitBank":
            files = _joined_litbank(archive)
        case "upstream":
            with archive.open("rb") as file:
                wanted = wanted_files(name_of(first), file, has_top_folder=True)
            files = {first.name: as_archive(wanted)}
        case _:
            files = _published(archive, "|".join(map(re.escape, by_name)))
    return {path: files[name] for name, path in by_name.items()}


def _published(archive: Path, pattern: str) -> dict[str, bytes]:
    with archive.open("rb") as file:
        return files_in(file, pattern, has_top_folder=True)


def _joined_ontogum(archive: Path) -> dict[str, bytes]:
    files = _published(archive, r"splits\.md|coref/ontogum/conllu/\w+\.conllu")
    sections = files["splits.md"].decode().split("\n## ")

    def joined(split: str) -> bytes:
        listing = "".join(section for section in sections if section.split()[:1] == [split])
        # The text of the Reddit documents is withheld.
        names = [name for name in re.findall(r"GUM_\w+", listing) if "_reddit_" not in name]
        return _join((files[f"coref/ontogum/conllu/{name}.conllu"] for name in names), b"\n\n")

    return {f"ontogum-{split}.conllu": joined(split) for split in ("train", "dev")}


def _joined_litbank(archive: Path) -> dict[str, bytes]:
    """Of every ten books, eight are for training, one for development and one for testing."""
    with ZipFile(archive) as file:
        names = [name for name in file.namelist() if re.search(r"/coref/conll/.*\.conll$", name)]
        books = list(map(file.read, sorted(names)))
    train = (book for i, book in enumerate(books) if i % 10 < 8)
    return {
        "litbank-train.conll": _join(train, b"\n"),
        "litbank-dev.conll": _join(books[8::10], b"\n"),
    }


def _join(documents: Iterable[bytes], ending: bytes) -> bytes:
    return b"".join(document.rstrip(b"\n") + ending for document in documents)
