"""Put a distilled pipeline into its package in models/, with the credits for its text."""

import argparse
import json
import shutil
from pathlib import Path

from spacy.util import load_meta

from scripts.english import credits as english
from scripts.german import credits as german
from spacy_structpred.storage.atomic import replacing, write_bytes
from spacy_structpred.storage.outputs import TRAINED_MARK

# Each package's pyproject.toml has the same.
VERSION = "1.0.0"
TEXTS = {"en": english.TEXTS, "de": german.TEXTS}


def fill_package(pipeline: Path, models: Path) -> None:
    """The layout is that of `spacy package`."""
    meta = load_meta(pipeline / "meta.json")
    del meta[TRAINED_MARK]  # So that no training takes it for its own output.
    meta["sources"] += [credit._asdict() for credit in TEXTS[meta["lang"]]]
    meta.update(name="structpred", version=VERSION, license="CC BY-SA 4.0")
    meta["spacy_version"] = ">=3.8.0,<3.9.0"
    name, data = f"{meta['lang']}_structpred", f"{json.dumps(meta, indent=2)}\n".encode()
    module = models / name / name
    with replacing(module / f"{name}-{VERSION}") as folder:
        shutil.copytree(pipeline, folder)
        (folder / "meta.json").write_bytes(data)
    write_bytes(module / "meta.json", data)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pipeline", type=Path)
    parser.add_argument("models", type=Path)
    args = parser.parse_args()
    fill_package(args.pipeline, args.models)


if __name__ == "__main__":
    main()
