"""Add a punctuator to the bundle whose tags, trees and context model it was trained with."""

import argparse
from typing import cast

import spacy

from scripts.bundle_english import model_of
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.pipeline.stored_model import TREES, bundled_model
from spacy_structpred.storage import bundle
from spacy_structpred.storage.atomic import write_bytes
from spacy_structpred.tasks.parsing.model import Parser


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pipeline", help=f"one that was trained with --syntax {bundle.NAME}")
    nlp = spacy.load(parser.parse_args().pipeline)
    edition = bundled_model(TREES, Parser).edition
    if cast(PerceptronPipe, nlp.get_pipe(TREES)).task_model.edition != edition:
        parser.error("the punctuator was trained with another parser than the bundled one")
    model = model_of(nlp, bundle.PUNCTUATOR)
    model.edition = edition
    write_bytes(bundle.model_path(bundle.PUNCTUATOR), model.to_bytes())


if __name__ == "__main__":
    main()
