"""Entity F1 on Universal NER's English Web Treebank, which has people, places and organisations."""

import argparse
import tempfile
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from benchmarks.report import percent, table
from scripts.repositories import read_files
from spacy_structpred.formats import read_corpus
from spacy_structpred.formats.words.document import Document
from spacy_structpred.scoring.scorers import Facts, Tally
from spacy_structpred.text.marks import is_punctuation
from spacy_structpred.training.examples import bare_copy

REPOSITORY = "UniversalNER/UNER_English-EWT"
TYPES = {"PER": "PER", "PERSON": "PER", "ORG": "ORG", "GPE": "LOC", "LOC": "LOC", "FAC": "LOC"}


def read_gold(assets: Path) -> list[Doc]:
    (data,) = read_files(REPOSITORY, assets).values()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "dev.iob2").write_bytes(data)
        return read_corpus(folder, spacy.blank("en"))


def in_lower_case(doc: Doc, keeps_marks: bool = True) -> Doc:
    words = []
    for word in Document.from_doc(doc).words:
        word.form = word.form.lower()
        if keeps_marks or not is_punctuation(word.form):
            words.append(word)
        elif words:
            words[-1].space_after = " "
    return Document(words).to_doc(doc.vocab)


SPELLINGS: dict[str, Callable[[Doc], Doc]] = {
    "As it is": lambda doc: doc,
    "In lower case": in_lower_case,
    "Also without punctuation": lambda doc: in_lower_case(doc, keeps_marks=False),
}


def names_in(doc: Doc) -> Facts:
    """A leading "the" and a final "'s" do not count, because the two schemes differ in those."""
    names: set[tuple[Hashable, str]] = set()
    for entity in doc.ents:
        start = entity.start + (entity[0].lower_ == "the")
        end = entity.end - (entity[-1].lower_ in ("'s", "’s"))
        if entity.label_ in TYPES and start < end:
            names.add(((start, end), TYPES[entity.label_]))
    return names


def entity_scores(nlp: Language, gold: Sequence[Doc]) -> dict[str, float | None]:
    """The pipeline gets the words of whole documents, and finds the sentences itself."""
    tally = Tally()
    for truth, doc in zip(gold, nlp.pipe(bare_copy(doc, nlp.vocab) for doc in gold)):
        tally.add(names_in(truth), names_in(doc))
    return tally.scores("ents")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers", nargs="*", default=["en_core_web_sm"], help="other pipelines")
    parser.add_argument("--data", type=Path, default=Path("assets"))
    args = parser.parse_args()
    bundled, alone = spacy.load("spacy_structpred"), spacy.blank("en")
    alone.add_pipe("perceptron_ner")
    pipelines = {"the bundled pipeline": bundled, "alone": alone}
    pipelines |= {name: spacy.load(name) for name in args.peers}
    gold = read_gold(args.data)
    texts = [list(filter(None, map(respell, gold))) for respell in SPELLINGS.values()]
    rows = (
        [name, *(percent(entity_scores(nlp, docs)["ents_f"]) for docs in texts)]
        for name, nlp in pipelines.items()
    )
    print(table(["Entity F1", *SPELLINGS], rows))


if __name__ == "__main__":
    main()
