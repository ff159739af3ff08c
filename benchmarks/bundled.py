"""The scores of the bundled pipeline, on each kind of text that it is meant for."""

import argparse
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import spacy
from spacy.tokens import Doc

from benchmarks.corpora import SPOKEN_GENRES, TREEBANKS
from benchmarks.report import percent, table
from spacy_structpred.doc.keys import GENRE, SPEAKERS
from spacy_structpred.formats import strip
from spacy_structpred.formats.words.document import Document, Word
from spacy_structpred.training.evaluation import evaluate

COLUMNS = {
    "pos_acc": "UPOS",
    "tag_acc": "XPOS",
    "lemma_acc": "Lemmas",
    "dep_las": "LAS",
    "boundary_f": "Boundary F1",
    "coref_conll": "CoNLL score",
}


def respelled(doc: Doc, spell: Callable[[Word], str]) -> Doc:
    document = Document.from_doc(doc, with_other_spans=True)
    words = [replace(word, form=spell(word)) for word in document.words]
    copy = Document(words, document.clusters, document.spans).to_doc(doc.vocab)
    copy.user_data[GENRE] = doc.user_data[GENRE]
    return copy


def in_title_case(word: Word) -> str:
    is_clitic = word.form.lower() in ("n't", "n’t")
    return word.form if is_clitic else word.form[0].upper() + word.form[1:]


def with_capitals_for_names(word: Word) -> str:
    return word.form if word.upos == "PROPN" else word.form.lower()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="spacy_structpred")
    parser.add_argument("--data", type=Path, default=Path("assets"))
    args = parser.parse_args()
    nlp = spacy.load(args.model, exclude=["ner"])
    after_sm = spacy.load("en_core_web_sm")
    after_sm.add_pipe("latent_coref")

    # OntoGUM has GUM's documents and trees.
    gum = TREEBANKS["ontogum"].read(args.data, "dev", nlp)
    stripped = [strip(doc) for doc in gum]
    cased = [strip(doc, recase=str) for doc in gum]
    names_only = [respelled(doc, with_capitals_for_names) for doc in cased]
    spoken = [doc for doc in stripped if doc.user_data[GENRE] in SPOKEN_GENRES]
    written = [doc for doc in gum if SPEAKERS not in doc.spans]
    without_genre = [doc.copy() for doc in written]
    for doc in without_genre:
        del doc.user_data[GENRE]
    small = spacy.load("en_core_web_sm")
    of_small = [evaluate(small, docs) | {"dep_las": None} for docs in (gum, stripped)]  # Not UD
    results: dict[str, Mapping[str, Any]] = {
        "As it is": evaluate(nlp, gum),
        "From raw text": evaluate(nlp, gum, raw_text=True),
        "In Title Case": evaluate(nlp, [respelled(doc, in_title_case) for doc in gum]),
        "Stripped": evaluate(nlp, stripped),
        "No punctuation, with case": evaluate(nlp, cased),
        "No punctuation, capitals for names": evaluate(nlp, names_only),
        "No punctuation, in capitals": evaluate(nlp, [strip(doc, str.upper) for doc in gum]),
        "Stripped speech": evaluate(nlp, spoken, speakers=False),
        "Stripped speech, with turns": evaluate(nlp, spoken, speakers=True),
        "No speakers, with genre": evaluate(nlp, written),
        "No speakers, without genre": evaluate(nlp, without_genre),
        "`latent_coref` after `en_core_web_sm`": {
            "coref_conll": evaluate(after_sm, gum)["coref_conll"]
        },
        "`en_core_web_sm`": of_small[0],
        "`en_core_web_sm`, stripped": of_small[1],
    }
    rows = ([name, *(percent(each.get(key)) for key in COLUMNS)] for name, each in results.items())
    print(table(["GUM dev", *COLUMNS.values()], rows))


if __name__ == "__main__":
    main()
