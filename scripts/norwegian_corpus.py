"""Make NARC stand for a language that has a small treebank and some raw text."""

import argparse
from pathlib import Path

from scripts.narc import read_splits
from spacy_structpred.storage.atomic import write_bytes

# One training document of this many keeps its trees. Of the others only the text is left.
DOCUMENTS_FOR_EACH_ANNOTATED = 6
_TEXT = "# text = "


def text_of(document: str) -> str:
    paragraphs = (
        [line.removeprefix(_TEXT) for line in paragraph.splitlines() if line.startswith(_TEXT)]
        for paragraph in document.split("# newpar")
    )
    return "".join(f"{' '.join(sentences)}\n\n" for sentences in paragraphs if sentences)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    splits = read_splits(args.assets)
    train, dev = splits["train"], splits["dev"]
    annotated = train[::DOCUMENTS_FOR_EACH_ANNOTATED]
    raw = [text_of(document) for document in train if document not in annotated]
    for name, parts in {"train.conllu": annotated, "dev.conllu": dev, "text.txt": raw}.items():
        write_bytes(args.output / name, "".join(parts).encode())


if __name__ == "__main__":
    main()
