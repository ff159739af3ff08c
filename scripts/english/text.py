"""Make the raw text that teaches the bundled context model. Some speech is held back from it."""

import argparse
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from scripts.english import cleaning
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


TEXTBOOKS = (
    *("world-history", "american-government", "business-ethics"),
    *("introduction-business", "introduction-political-science", "introduction-philosophy"),
)
SOURCES = {
    "podcasts": Source(["thechangelog/transcripts"], cleaning.podcast, ALL, 7_000, 12),
    "calls": Source(["revdotcom/speech-datasets"], cleaning.call, n_held_back=12),
    "meetings": Source(["Yale-LILY/QMSum"], cleaning.meeting, 700_000),
    "chat": Source(["alexa/Topical-Chat"], cleaning.chat),
    "briefings": Source(
        ["RIstiaque/Country-Counting-from-Press-Briefings"], cleaning.briefing, 1_200_000, 2_000
    ),
    "speeches": Source(["kfogel/presidential-speeches"], cleaning.speech),
    "biographies": Source(["sronen/pnlp-final-project"], cleaning.biography),
    "news": Source(["yanaiela/TNE"], cleaning.news),
    "textbooks": Source([f"openstax/osbooks-{name}" for name in TEXTBOOKS], cleaning.textbook),
    "novels": Source(
        ["dbamman/litbank"], cleaning.novel, max_words_of_file=35_000, folder="original/"
    ),
}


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


def write_text(path: Path, paragraphs: Iterable[str]) -> None:
    write_bytes(path, "".join(f"{paragraph}\n\n" for paragraph in paragraphs).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    for name, source in SOURCES.items():
        documents = islice(documents_of(source, args.assets), source.n_held_back, None)
        paragraphs = (p for each in documents for p in first_words(each, source.max_words_of_file))
        write_text(args.output / "text" / f"{name}.txt", first_words(paragraphs, source.max_words))
        print(f"Wrote the {name}")


if __name__ == "__main__":
    main()
