"""Put a distilled pipeline into its package in models/, with the credits for its text."""

import argparse
from pathlib import Path

import spacy

from scripts.english import credits as english
from scripts.german import credits as german
from spacy_structpred.storage import bundle
from spacy_structpred.storage.atomic import replacing, write_bytes
from spacy_structpred.storage.outputs import TRAINED_MARK

# Each package's pyproject.toml has the same.
VERSION = "1.0.0"
TEXTS = {"en": english.TEXTS, "de": german.TEXTS}


def fill_package(pipeline: Path, models: Path) -> None:
    """The layout is that of `spacy package`."""
    nlp = spacy.load(pipeline)
    meta, name = nlp.meta, f"{nlp.lang}_structpred"
    del meta[TRAINED_MARK]  # So that no training takes it for its own output.
    meta["sources"] += [credit._asdict() for credit in TEXTS[meta["lang"]]]
    meta.update(name="structpred", version=VERSION, license="CC BY-SA 4.0")
    meta["spacy_version"] = ">=3.8.0,<3.9.0"
    if nlp.lang == bundle.DEFAULT.lang:  # The bundled one has read far more, and is better.
        nlp.remove_pipe(bundle.SPARE_PUNCTUATOR)
        del meta["distillation"]["from_bare_words"]
    with replacing(models / name / name / f"{name}-{VERSION}") as folder:
        nlp.to_disk(folder)
        write_bytes(models / name / name / "meta.json", (folder / "meta.json").read_bytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pipeline", type=Path)
    parser.add_argument("models", type=Path)
    args = parser.parse_args()
    fill_package(args.pipeline, args.models)


if __name__ == "__main__":
    main()
