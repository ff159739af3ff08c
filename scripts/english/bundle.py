"""Join a syntax pipeline and a coreference pipeline into the one that the package bundles."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from typing import cast

import numpy as np
import spacy
from spacy.language import Language

from scripts.english.credits import SOURCES
from spacy_structpred import __version__
from spacy_structpred.formats import read_corpus
from spacy_structpred.model import Model
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.storage import bundle
from spacy_structpred.storage.atomic import replacing, write_bytes
from spacy_structpred.storage.model_file import MODEL_FILE_NAME
from spacy_structpred.storage.shared_models import SharedModels
from spacy_structpred.table import Classifier, Table
from spacy_structpred.tasks.word_model import WordModel
from spacy_structpred.training.evaluation import evaluate
from spacy_structpred.training.finishing import PARSER_SETTINGS, edition_of, finished
from spacy_structpred.weights import AveragedWeights

# The factories. Entities come last, so that they change nothing else and can be left out freely.
PIPELINE = (
    "perceptron_tagger",
    "perceptron_lemmatizer",
    "doc_segparser",
    "latent_coref",
    bundle.RECOGNIZER,
)
SETTINGS = {bundle.TREES: PARSER_SETTINGS}
META = {
    "name": "structpred",
    "version": __version__,
    "description": "English tags, lemmas, UD trees, coreference and entities, punctuated or not.",
    "license": "CC BY-SA 4.0",
    "spacy_version": ">=3.8.0,<3.9.0",
    "sources": [source._asdict() for source in SOURCES],
}


def name_of(factory: str) -> str:
    """That of its component in the pipeline, and so of the folder with its weights."""
    return bundle.NER if factory == bundle.RECOGNIZER else factory


def model_of(nlp: Language, name: str) -> Model:
    return finished(cast(PerceptronPipe, nlp.get_pipe(name)).task_model, name)


def mean_of(models: Sequence[Model]) -> Model:
    """The first, with the mean of the weights of all. The others may lack some of its templates."""
    first = models[0]
    for name, (templates, table) in first.classifiers.items():
        if any({*model.classifiers[name].templates.names} - {*templates.names} for model in models):
            raise ValueError(f"The first model lacks templates of the others in its {name}.")
        runs = [model.classifiers[name].table.for_prediction() for model in models]
        mean = np.mean([run.table * np.float32(run.scale) for run in runs], axis=0)
        scale = float(abs(mean).max() / abs(runs[0].table).max())
        weights = AveragedWeights(table.bits, np.rint(mean / scale).astype(np.int8), scale)
        first.classifiers[name] = Classifier(templates, Table(table.bits, weights))
    return first


def describe(folder: Path, dev: Path) -> None:
    """Write the config and the meta of a pipeline of those components that the folder has."""
    nlp = spacy.blank(bundle.DEFAULT.lang)
    for factory in PIPELINE:
        if (weights := folder / name_of(factory)).exists():
            component = nlp.add_pipe(factory, weights.name, config=SETTINGS.get(factory, {}))
            cast(PerceptronPipe, component).from_disk(weights)
    nlp.meta.update(META, performance=evaluate(nlp, read_corpus(dev, nlp)))
    nlp.meta["performance_data"] = dev.name
    write_bytes(folder / "config.cfg", nlp.config.to_bytes())
    meta = f"{json.dumps(nlp.meta, indent=2)}\n".encode()
    write_bytes(folder / "meta.json", meta)
    if folder.parent.name == bundle.MODELS.name:
        # `spacy info` looks for it at the root of the package.
        write_bytes(folder.parent.parent / "meta.json", meta)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("syntax", help="a pipeline with perceptron_tagger and doc_segparser")
    parser.add_argument("coref", nargs="+", help="pipelines with latent_coref, which are averaged")
    parser.add_argument("dev", type=Path, help="the data for the scores in its meta")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()

    syntax = spacy.load(args.syntax)
    models = {name: model_of(syntax, name) for name in ("perceptron_tagger", "doc_segparser")}
    runs = [model_of(spacy.load(path), "latent_coref") for path in args.coref]
    models["latent_coref"] = mean_of(runs)
    edition = edition_of(models.values())
    with replacing(args.output) as folder:
        for name, model in models.items():
            model.edition = edition
            if isinstance(model, WordModel) and model.context:
                SharedModels(folder).add(model.context.to_bytes())
            write_bytes(folder / name / MODEL_FILE_NAME, model.to_bytes())
    describe(args.output, args.dev)


if __name__ == "__main__":
    main()
