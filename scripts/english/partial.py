"""Write TNE, LitBank and GAP as partial annotation of coreference.

Only marked mentions are learned from. A singleton says that a mention is marked, and that it
corefers with no other marked one.
"""

import argparse
import ast
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from scripts.gap import read_passages
from scripts.litbank import paragraph_starts, read_excerpts, read_novels
from scripts.marked_text import MarkedText, Stretch
from scripts.repositories import read_files
from spacy_structpred.doc.clusters import get_clusters
from spacy_structpred.doc.keys import DOC_ID, PARTIAL
from spacy_structpred.formats import read_corpus, write_docs

# A document that shares so many words in a row with a development set is taken to quote it.
WORDS_OF_A_QUOTATION = 12


def tne_docs(assets: Path, nlp: Language) -> Iterator[Doc]:
    for path, page in sorted(read_files("yanaiela/TNE", assets).items()):
        story, phrases, clusters = (
            ast.literal_eval(re.findall(rf"var {name} = (.*);", page.decode())[0])
            for name in ("text", "nps", "coref")
        )
        parts = [story["title"], *story["subtitles"], *story["paragraphs"]]
        stretches = {
            each["id"]: Stretch(each["start_index"], each["end_index"]) for each in phrases
        }
        members = [[stretches[member] for member in cluster["members"]] for cluster in clusters]
        text = MarkedText(f"tne-{PurePosixPath(path).stem}", story["raw_text"], members)
        yield text.in_paragraphs({part["start_index"] for part in parts}).to_doc(nlp)


def litbank_docs(assets: Path, nlp: Language) -> Iterator[Doc]:
    """Without the excerpts of the novels that are kept for scoring."""
    novels = read_novels(assets)
    for doc in read_excerpts(assets, "train", nlp):
        if (book := doc.user_data[DOC_ID]) in novels:
            clusters = [[Stretch(m.start_char, m.end_char) for m in c] for c in get_clusters(doc)]
            text = MarkedText(f"litbank-{book}", doc.text, clusters)
            yield text.in_paragraphs(paragraph_starts(doc, novels[book])).to_doc(nlp)


def gap_docs(assets: Path, nlp: Language) -> Iterator[Doc]:
    """Only passages in which the pronoun has a marked antecedent."""
    for passage in read_passages(assets, "development"):
        true_names = [name for name, is_true in passage.candidates if is_true]
        if any(name.start < passage.pronoun.start for name in true_names):
            others = [[name] for name, is_true in passage.candidates if not is_true]
            clusters = [[*true_names, passage.pronoun], *others]
            yield MarkedText(f"gap-{passage.id}", passage.text, clusters).to_doc(nlp)


def development_texts(assets: Path, nlp: Language) -> Iterator[str]:
    yield from (passage.text for passage in read_passages(assets, "validation"))
    yield from (doc.text for doc in read_corpus(assets / "OntoGUM/ontogum-dev.conllu", nlp))
    yield from (doc.text for doc in read_excerpts(assets, "dev", nlp))


def word_runs(text: str) -> Iterator[tuple[str, ...]]:
    words = re.findall(r"\w+", text.lower())
    return zip(*(words[i:] for i in range(WORDS_OF_A_QUOTATION)))


# GAP marks one pronoun in 60 words, so it comes three times in an epoch.
SCHEMES = {"tne": tne_docs, "litbank": litbank_docs} | dict.fromkeys(
    ("gap", "gap-2", "gap-3"), gap_docs
)


def write_corpora(assets: Path, output: Path) -> None:
    nlp = spacy.blank("en")
    held_out = {run for text in development_texts(assets, nlp) for run in word_runs(text)}
    for scheme, read in SCHEMES.items():
        docs = list(read(assets, nlp))
        kept = [doc for doc in docs if held_out.isdisjoint(word_runs(doc.text))]
        for doc in kept:
            doc.user_data[PARTIAL] = scheme
        write_docs(kept, output / f"{scheme}.spacy")
        print(f"{scheme}: {len(kept)} documents; {len(docs) - len(kept)} quote a development set")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    write_corpora(args.assets, args.output)


if __name__ == "__main__":
    main()
