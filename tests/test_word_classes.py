import numpy as np
import spacy

from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words
from tests import toy
from tests.helpers import annotation, small_tables, structpred


def test_classes_come_from_vectors_and_stay_in_the_model(toy_files, tmp_path):
    source, things = spacy.blank("en"), [*toy.ENGLISH["things"], "zither"]
    for word in [*things, "bought", "likes"]:
        source.vocab.set_vector(word, np.array([1, 0] if word in things else [0, 1], "f"))
    source.to_disk(tmp_path / "vectors")
    options = [
        "--vectors",
        tmp_path / "vectors",
        *small_tables("perceptron_tagger", "doc_segparser"),
    ]
    structpred("train", "doc_segparser", *toy_files, "-o", tmp_path / "m", "--epochs", 3, *options)
    before = annotation(spacy.load(tmp_path / "m")("the zither broke today"))
    (tmp_path / "vectors").rename(tmp_path / "gone")

    nlp = spacy.load(tmp_path / "m")
    assert annotation(nlp("the zither broke today")) == before
    spelling = nlp.get_pipe("doc_segparser").task_model.classes.added_to(
        spell_words(["Zither", "lamp", "likes", "new"])
    )
    zither, lamp, likes, unknown = spelling[:, SPELLING_COLUMNS.index("subclass")]
    assert zither == lamp != likes != unknown == 0
