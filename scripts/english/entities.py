"""Make the model-labelled text from which the bundled entity recogniser learns."""

import argparse
import random
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from pathlib import Path

import spacy
from spacy.tokens import Doc
from tqdm import tqdm

from scripts.english.entity_excerpts import shards_of
from scripts.english.entity_teacher import EntityTeacher
from spacy_structpred.formats import write_docs
from spacy_structpred.formats.docbin import read_docbin
from spacy_structpred.formats.words.document import Document, Word
from spacy_structpred.text.marks import is_punctuation
from spacy_structpred.training.respelling import as_in_a_heading

N_SHARDS = 70
N_DEV_SHARDS = 2


def respelled(doc: Doc, recase: Callable[[str], str], keeps_marks: bool) -> Doc:
    """A hyphen or a slash between two words is kept in any case."""
    words: list[Word] = []
    for token in doc:
        is_inner = token.text in "-/" and not (token.whitespace_ or doc[token.i - 1].whitespace_)
        if keeps_marks or is_inner or not is_punctuation(token.text):
            is_cut = token.ent_iob_ == "I" and not (words and words[-1].entity != "O")
            tag = f"{'B' if is_cut else token.ent_iob_}-{token.ent_type_}".rstrip("-")
            words.append(Word(recase(token.text), token.whitespace_, entity=tag))
        elif words:
            words[-1].space_after = " "
    return Document(words).to_doc(doc.vocab)


# Text in capitals needs no copy: the components read it as lower case.
RESPELLINGS = {
    partial(respelled, recase=str.lower, keeps_marks=False): 55,
    partial(respelled, recase=str.lower, keeps_marks=True): 33,
    partial(respelled, recase=str, keeps_marks=False): 8,
    partial(respelled, recase=as_in_a_heading, keeps_marks=True): 4,
}


def with_respellings(docs: Iterable[Doc], rng: random.Random) -> Iterator[Doc]:
    for doc in docs:
        (respell,) = rng.choices(list(RESPELLINGS), list(RESPELLINGS.values()))
        yield from filter(None, (doc, respell(doc)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="the folder of the context model's raw text")
    parser.add_argument("teacher", help="a transformer pipeline, such as en_core_web_trf")
    parser.add_argument("output", type=Path, help="what is here already is not made again")
    parser.add_argument("--shards", type=int, default=N_SHARDS)
    args = parser.parse_args()

    teacher, vocab = cache(partial(EntityTeacher, args.teacher)), spacy.blank("en").vocab
    for number, excerpts in zip(tqdm(range(args.shards), disable=None), shards_of(args.text)):
        taught = args.output / "taught" / f"{number}.spacy"
        if not taught.exists():
            write_docs(teacher().label(excerpts), taught)
        path = args.output / ("dev" if number < N_DEV_SHARDS else "train") / taught.name
        if not path.exists():
            write_docs(with_respellings(read_docbin(taught, vocab), random.Random(number)), path)


if __name__ == "__main__":
    main()
