"""Add a component to the bundle whose tags, trees and context model it was trained with."""

import argparse
from pathlib import Path

import spacy

from scripts.english.bundle import describe, model_of, name_of
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.pipeline.stored_model import bundled_model
from spacy_structpred.storage.atomic import write_bytes
from spacy_structpred.storage.bundle import DEFAULT, TREES
from spacy_structpred.storage.model_file import MODEL_FILE_NAME
from spacy_structpred.tasks.parsing.model import Parser
from spacy_structpred.tasks.word_model import WordModel


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dev", type=Path, help="the data for the scores in the bundle's meta")
    parser.add_argument("pipeline", help="its last component is added; any others must be bundled")
    args = parser.parse_args()
    nlp, bundled = spacy.load(args.pipeline), bundled_model(DEFAULT, TREES, Parser)
    *upstream, (name, _) = nlp.pipeline
    for other, pipe in upstream:
        if not (isinstance(pipe, PerceptronPipe) and pipe.task_model.edition == bundled.edition):
            parser.error(f"{name} was trained with another {other} than the bundled one")
    model = model_of(nlp, name)
    if isinstance(model, WordModel) and model.context not in (None, bundled.context):
        parser.error(f"{name} was trained with another context model than the bundled one")
    model.edition = bundled.edition
    write_bytes(DEFAULT.folder / name_of(name) / MODEL_FILE_NAME, model.to_bytes())
    describe(DEFAULT.folder, args.dev)


if __name__ == "__main__":
    main()
