"""Two kinds of made-up words that only their vectors tell apart."""

import random
import shutil
from dataclasses import replace

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc

from scripts.english import bundle as bundle_english
from spacy_structpred.formats import write_docs
from spacy_structpred.pipeline.stored_model import TAGS, bundled_model
from spacy_structpred.storage import bundle
from tests.support.helpers import small_tables, structpred

KINDS = {"NOUN": ([1, 0], "obj"), "ADV": ([0, 1], "advmod")}
_rng = random.Random(0)
WORDS = {"".join(_rng.choices("bcdfghklmnp", k=6)): _rng.choice([*KINDS]) for _ in range(160)}
SEEN, UNSEEN = [*WORDS][:120], [*WORDS][120:]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """It has the data and two pipelines, and no longer the vectors that one was trained with."""
    folder, source = tmp_path_factory.mktemp("classes"), spacy.blank("en")
    for word, pos in WORDS.items():
        source.vocab.set_vector(word, np.array(KINDS[pos][0], "f"))
    source.to_disk(folder / "vectors")
    docs = [
        Doc(
            source.vocab,
            ["eat", word],
            pos=["VERB", WORDS[word]],
            heads=[0, 0],
            deps=["ROOT", KINDS[WORDS[word]][1]],
        )
        for word in SEEN
    ]
    write_docs(docs, data := folder / "data.spacy")
    command = ["train", "doc_segparser", data, data, "--epochs", 3]
    command += small_tables("perceptron_tagger", "doc_segparser")
    structpred(*command, "-o", folder / "plain")
    structpred(*command, "-o", folder / "classed", "--vectors", folder / "vectors")
    shutil.rmtree(folder / "vectors")
    return folder


def accuracy(nlp, is_right):
    return np.mean([is_right(nlp(f"eat {word}")[1], WORDS[word]) for word in UNSEEN])


def has_right_pos(token, pos):
    return token.pos_ == pos


def has_right_label(token, pos):
    return token.dep_ == KINDS[pos][1]


def test_classes_decide_for_words_that_training_never_saw(folder):
    classed, plain = spacy.load(folder / "classed"), spacy.load(folder / "plain")
    for is_right in (has_right_pos, has_right_label):
        assert accuracy(classed, is_right) == 1
        assert accuracy(plain, is_right) < 0.75


def test_bundling_keeps_the_classes_also_for_private_use(folder, coref_path, monkeypatch):
    arguments = [folder / "classed", coref_path, folder / "data.spacy", folder / "bundle"]
    monkeypatch.setattr("sys.argv", ["bundle_english", *map(str, arguments)])
    bundle_english.main()
    monkeypatch.setattr(bundle, "DEFAULT", replace(bundle.DEFAULT, folder=folder / "bundle"))
    bundled_model.cache_clear()
    try:
        assert accuracy(spacy.load("spacy_structpred"), has_right_pos) == 1
        alone = spacy.load("spacy_structpred", exclude=["perceptron_tagger", "latent_coref"])
        assert accuracy(alone, has_right_label) == 1
        assert alone.get_pipe("doc_segparser").stored.private_model(TAGS).model.classes
    finally:
        bundled_model.cache_clear()
