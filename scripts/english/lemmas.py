"""Train the bundled lemmatizer on the treebanks, and on WordNet's words in all their forms."""

import argparse
from pathlib import Path
from typing import cast

import spacy
from spacy.tokens import Doc

from scripts.arguments import unquoted_path
from scripts.english.inflections import (
    WORDNET_FILES,
    inflected_words,
    lemmas_of,
    mistagged_words,
    seemingly_inflected_words,
)
from spacy_structpred.doc.pairs import DocPair
from spacy_structpred.formats import read_corpus
from spacy_structpred.formats.words.document import Document
from spacy_structpred.pipeline.lemmatizer import PerceptronLemmatizer
from spacy_structpred.storage import bundle
from spacy_structpred.storage.atomic import replacing

N_EPOCHS = 5
_INFLECTED_VERBS = ("VBD", "VBG", "VBN", "VBZ")
_CONTRACTED = ("AUX", "PART", "PRON", "VERB", "ADP", "CCONJ")


def drop_surprising_lemmas(doc: Doc, verbs: dict[str, set[str]]) -> None:
    """The treebanks have "their" for a mistaken "there", "flead" for "fled", "million" for "m",
    and "Unite" in "United States". `verbs` has the lemmas that WordNet allows for each form.
    """
    for token in doc:
        # A clitic that lacks its apostrophe is no mistake in a transcript.
        is_corrected = "Typo=Yes" in token.morph and token.pos_ not in ("AUX", "PART")
        allowed = verbs.get(token.lower_) if token.tag_ in _INFLECTED_VERBS else None
        is_wrong = allowed and token.lemma_ not in {*allowed, token.lower_}
        is_written_out = token.pos_ not in _CONTRACTED and _extends(token.lemma_, token.text)
        if is_corrected or is_wrong or is_written_out:
            token.lemma_ = ""
        elif token.tag_ == "NNP" and token.pos_ == "VERB":
            token.lemma_ = token.text.capitalize()


def drop_unknown_lemmas(doc: Doc, forms_by_tag: dict[str, set[str]], lemmas: set[str]) -> None:
    """The treebanks have "elve" for "elves", and "len" for "lens". The sets are WordNet's."""
    for token in doc:
        lemma = token.lemma_.lower()
        is_unknown = lemma.isalpha() and lemma not in lemmas and lemma != token.lower_
        if is_unknown and token.lower_ in forms_by_tag.get(token.tag_, ()):
            token.lemma_ = ""


def mark_as_plain_plurals(doc: Doc) -> None:
    """The treebanks give "clothes" a number of its own, which a tagger often misses."""
    for token in doc:
        if "Number=Ptan" in token.morph:
            token.set_morph(str(token.morph).replace("Number=Ptan", "Number=Plur"))


def _extends(lemma: str, form: str) -> bool:
    letters = form.lower().rstrip(".-")
    return lemma.lower().startswith(letters) and len(lemma.rstrip(".-")) > len(letters) > 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path, help="the corpus of the bundled tagger")
    parser.add_argument(
        "wordnet", type=unquoted_path, help="the folder with WordNet 3.0's index.noun"
    )
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    nlp = spacy.blank(bundle.DEFAULT.lang)
    nlp.add_pipe("perceptron_tagger")
    lemmatizer = cast(PerceptronLemmatizer, nlp.add_pipe("perceptron_lemmatizer"))

    docs, words = read_corpus(args.train, nlp), list(inflected_words(args.wordnet))
    verbs: dict[str, set[str]] = {}
    for word in (word for word in words if word.upos == "VERB"):
        verbs.setdefault(word.form, set()).add(word.lemma)
    plurals = {word.form for word in words if word.xpos == "NNS"}
    nouns, adjectives = (set(lemmas_of(args.wordnet, pos)) for pos in ("NOUN", "ADJ"))
    forms_by_tag, lemmas = {"NNS": plurals, "NN": nouns, "JJ": adjectives}, nouns | adjectives
    for doc in docs:
        drop_surprising_lemmas(doc, verbs)
        drop_unknown_lemmas(doc, forms_by_tag, lemmas)
    for doc in docs[::2]:
        mark_as_plain_plurals(doc)
    known = {(token.lower_, token.tag_) for doc in docs for token in doc if token.lemma}
    mistagged = [*mistagged_words(args.wordnet), *seemingly_inflected_words(args.wordnet)]
    for more in (words, mistagged):
        others = [word for word in more if (word.form, word.xpos) not in known]
        docs.append(Document(others).to_doc(nlp.vocab))
    # With gold tags, a lemma always fits its tag, even where the tagger is wrong.
    golds = [lemmatizer.read_gold(DocPair(doc, doc)) for doc in docs]

    lemmatizer.begin(golds)
    for pos in WORDNET_FILES:
        lemmatizer.task_model.add_dictionary(pos, lemmas_of(args.wordnet, pos))
    lemmatizer.seed(0)
    for _ in range(N_EPOCHS):
        # The mistagged words are only put on record, as they say nothing of other words' endings.
        lemmatizer.learn(golds[:-1])
    with replacing(args.output) as folder:
        nlp.to_disk(folder)


if __name__ == "__main__":
    main()
