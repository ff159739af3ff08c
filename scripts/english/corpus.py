"""Put together the corpora of the bundled pipeline, in the spellings that it must serve."""

import argparse
import random
from collections.abc import Iterable, Iterator
from pathlib import Path

import spacy
from spacy.tokens import Doc

from spacy_structpred.doc.keys import DOC_ID, GENRE, ORIGINAL
from spacy_structpred.doc.offset_rows import CONLLU_SENTENCES
from spacy_structpred.formats import read_corpus, strip, write_docs
from spacy_structpred.training.respelling import with_lapses

NON_COMMERCIAL_GENRES = {"essay", "fiction", "letter", "podcast", "whow"}
# Of the documents, how many also come with their case and without punctuation.
CASED_SHARE = 0.3
# And how many come with lapses: stretches without marks and capitals, amid edited text.
LAPSED_SHARE = 0.4


def with_respellings(
    docs: Iterable[Doc], cased_share: float = 0, lapsed_share: float = 0
) -> Iterator[Doc]:
    """Text in capitals needs no copy: the components read it as lower case."""
    rng = random.Random(0)
    for doc in docs:
        copies = [doc, strip(doc)]
        if rng.random() < cased_share:
            copies.append(strip(doc, recase=str))
        if rng.random() < lapsed_share:
            copies.append(with_lapses(doc, rng))
        for copy in filter(None, copies):
            CONLLU_SENTENCES.set(copy, [])
            copy.user_data[ORIGINAL] = doc.user_data[DOC_ID]
            yield copy


def drop_number_of_you(doc: Doc) -> None:
    """GUM marks it and EWT does not. A tagger of both would waver, and so split clusters."""
    for token in doc:
        if token.pos_ == "PRON" and "Person=2" in token.morph and "Reflex=Yes" not in token.morph:
            token.set_morph("|".join(f for f in token.morph if not f.startswith("Number=")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    nlp = spacy.blank("en")
    for split in ("train", "dev"):
        gum = read_corpus(args.assets / f"OntoGUM/ontogum-{split}.conllu", nlp)
        gum = [doc for doc in gum if doc.user_data[GENRE] not in NON_COMMERCIAL_GENRES]
        for doc in gum:
            drop_number_of_you(doc)
        ewt = read_corpus(args.assets / f"UD_English-EWT/en_ewt-ud-{split}.conllu", nlp)
        write_docs(gum + ewt, args.output / f"treebank-{split}.spacy")
        respelled = with_respellings(gum + ewt, CASED_SHARE, LAPSED_SHARE)
        write_docs(respelled, args.output / f"syntax-{split}.spacy")
        write_docs(with_respellings(gum), args.output / f"coref-{split}.spacy")


if __name__ == "__main__":
    main()
