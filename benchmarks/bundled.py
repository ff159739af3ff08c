"""The scores of the bundled pipeline, on each kind of text that it is meant for."""

import argparse
from pathlib import Path

import spacy

from benchmarks.corpora import SPOKEN_GENRES, TREEBANKS
from benchmarks.report import percent, table
from spacy_structpred.doc.keys import GENRE, SPEAKERS
from spacy_structpred.formats import strip
from spacy_structpred.training.evaluation import evaluate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="spacy_structpred")
    parser.add_argument("--data", type=Path, default=Path("assets"))
    args = parser.parse_args()
    nlp = spacy.load(args.model)
    after_sm = spacy.load("en_core_web_sm")
    after_sm.add_pipe("latent_coref")

    # OntoGUM has GUM's documents and trees.
    gum = TREEBANKS["ontogum"].read(args.data, "dev", nlp)
    stripped = [strip(doc) for doc in gum]
    spoken = [doc for doc in stripped if doc.user_data[GENRE] in SPOKEN_GENRES]
    written = [doc for doc in gum if SPEAKERS not in doc.spans]
    without_genre = [doc.copy() for doc in written]
    for doc in without_genre:
        del doc.user_data[GENRE]
    results = {
        "As it is": evaluate(nlp, gum),
        "From raw text": evaluate(nlp, gum, raw_text=True),
        "Stripped": evaluate(nlp, stripped),
        "No punctuation, with case": evaluate(nlp, [strip(doc, recase=str) for doc in gum]),
        "No punctuation, in capitals": evaluate(nlp, [strip(doc, str.upper) for doc in gum]),
        "Stripped speech": evaluate(nlp, spoken, speakers=False),
        "Stripped speech, with turns": evaluate(nlp, spoken, speakers=True),
        "No speakers, with genre": evaluate(nlp, written),
        "No speakers, without genre": evaluate(nlp, without_genre),
        "After `en_core_web_sm`": {"coref_conll": evaluate(after_sm, gum)["coref_conll"]},
    }
    keys = ("pos_acc", "dep_las", "boundary_f", "coref_conll")
    rows = ([name, *(percent(scores.get(key)) for key in keys)] for name, scores in results.items())
    print(table(["GUM dev", "UPOS", "LAS", "Boundary F1", "CoNLL score"], rows))


if __name__ == "__main__":
    main()
