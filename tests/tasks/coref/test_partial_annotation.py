import random
from types import SimpleNamespace

import pytest
import spacy

from spacy_structpred.doc.clusters import get_clusters, set_clusters
from spacy_structpred.formats import write_docs
from spacy_structpred.tasks.coref.epochs import balanced
from spacy_structpred.training.examples import bare_copy
from tests.support import toy
from tests.support.helpers import clusters_of, small_tables, structpred


def test_partial_annotation_cannot_drown_the_rest():
    def texts(scheme, count):
        return [SimpleNamespace(scheme=scheme, discourse=SimpleNamespace(n_words=10))] * count

    chosen = balanced(texts(0, 10) + texts(1, 100) + texts(2, 3), 0.5, random.Random(0))
    assert sorted(text.scheme for text in chosen) == [0] * 10 + [1] * 5 + [2] * 3
    assert len(balanced(texts(1, 100), 0.5, random.Random(0))) == 100


@pytest.mark.parametrize("is_partial", [True, False])
def test_what_partial_annotation_leaves_unmarked_is_not_unlearned(
    coref_path, toy_files, blank, tmp_path, is_partial
):
    """The new documents have no trees, and mark only people."""
    docs = []
    for gold in toy.make_docs(blank.vocab, 60, seed=2):
        people = [c for c in get_clusters(gold) if c[0].root.pos_ == "PROPN"]
        docs.append(doc := bare_copy(gold, blank.vocab))
        set_clusters(doc, [[(mention.start, mention.end) for mention in c] for c in people])
        if is_partial:
            doc.user_data["structpred_partial"] = "people"
    write_docs(docs, train := tmp_path / "people.spacy")
    sources = ["--from", coref_path, "--syntax", coref_path]
    structpred(
        "train", "latent_coref", train, train, "-o", tmp_path / "new", "--epochs", 3, *sources
    )
    clusters = clusters_of(spacy.load(tmp_path / "new")("Nora bought a kettle she likes it"))
    assert ["Nora", "she"] in clusters
    assert (["a kettle", "it"] in clusters) == is_partial


def test_partial_documents_without_trees_join_a_whole_training(toy_files, gold, blank, tmp_path):
    docs = [bare_copy(doc, blank.vocab) for doc in gold]
    for doc, source in zip(docs, gold):
        set_clusters(doc, [[(m.start, m.end) for m in c] for c in get_clusters(source)[:1]])
        doc.user_data["genre"] = "extra"
    write_docs(docs, tmp_path / "extra.spacy")
    small = small_tables("perceptron_tagger", "doc_segparser", "latent_coref")
    options = ["--partial", tmp_path / "extra.spacy", "--epochs", 4, *small]
    structpred("train", "latent_coref", *toy_files, "-o", tmp_path / "new", *options)
    nlp = spacy.load(tmp_path / "new")
    assert len(nlp.get_pipe("latent_coref").task_model.genres - {0}) == 1
    assert ["a kettle", "it"] in clusters_of(nlp("Nora bought a kettle she likes it"))
