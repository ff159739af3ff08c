"""Join a syntax pipeline and a coreference pipeline into the one that the package bundles."""

import argparse
import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, cast

import spacy

from scripts.english_credits import SOURCES
from spacy_structpred import __version__
from spacy_structpred.formats import read_corpus
from spacy_structpred.model import Model
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.storage import bundle
from spacy_structpred.storage.atomic import replacing, write_bytes
from spacy_structpred.storage.model_file import MODEL_FILE_NAME
from spacy_structpred.storage.shared_models import SharedModels
from spacy_structpred.tasks.word_model import WordModel
from spacy_structpred.training.evaluation import evaluate

META = {
    "name": "structpred",
    "version": __version__,
    "description": "Tags, sentences, UD trees and coreference for English, punctuated or not.",
    "license": "CC BY-SA 4.0",
    "spacy_version": ">=3.8.0,<3.9.0",
    "sources": [source._asdict() for source in SOURCES],
}


def edition_of(models: Iterable[Model]) -> str:
    """A name for these models together, by which each knows the annotation of the others."""
    return hashlib.sha256(b"".join(model.to_bytes() for model in models)).hexdigest()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("syntax", help="a pipeline with perceptron_tagger and doc_segparser")
    parser.add_argument("coref", help="a pipeline with latent_coref")
    parser.add_argument("dev", type=Path, help="the data for the scores in its meta")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()

    syntax, nlp = spacy.load(args.syntax), spacy.blank(bundle.LANGUAGE)
    trained: dict[str, Any] = {**dict(spacy.load(args.coref).pipeline), **dict(syntax.pipeline)}
    models = {name: component.task_model.trainable() for name, component in trained.items()}
    edition = edition_of(models.values())
    with replacing(args.output) as folder:
        for name, model in models.items():
            model.edition = edition
            if isinstance(model, WordModel) and model.context:
                SharedModels(folder).add(model.context.to_bytes())
            write_bytes(folder / name / MODEL_FILE_NAME, model.to_bytes())
            cast(PerceptronPipe, nlp.add_pipe(name)).from_disk(folder / name)
        nlp.meta.update(META, performance=evaluate(nlp, read_corpus(args.dev, nlp)))
        nlp.meta["performance_data"] = args.dev.name
        nlp.config.to_disk(folder / "config.cfg")
        meta = f"{json.dumps(nlp.meta, indent=2)}\n".encode()
        write_bytes(folder / "meta.json", meta)
    if args.output.parent.name == bundle.FOLDER.parent.name:
        # `spacy info` looks for it at the root of the package.
        write_bytes(args.output.parent.parent / "meta.json", meta)


if __name__ == "__main__":
    main()
