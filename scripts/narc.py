"""Join NARC's Bokmål documents, which come as a file each, into a file for each split."""

import argparse
from pathlib import Path

from scripts.repositories import read_files
from spacy_structpred.storage.atomic import write_bytes


def read_splits(assets: Path) -> dict[str, list[str]]:
    """The documents of `train` and `dev`, in CoNLL-U."""
    files = sorted(read_files("tollefj/UD-NARC", assets).items())
    return {
        split: [f"{data.decode().rstrip()}\n\n" for path, data in files if f"/{split}/" in path]
        for split in ("train", "dev")
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    for split, documents in read_splits(args.assets).items():
        write_bytes(args.output / f"{split}.conllu", "".join(documents).encode())


if __name__ == "__main__":
    main()
