"""The provider of a component's tags and trees."""

import gc
import weakref
from collections import Counter

import pytest
from spacy.tokens import Doc

from spacy_structpred.pipeline import input_cache
from spacy_structpred.pipeline.inputs import TAGS, TREES, Inputs
from spacy_structpred.tasks.parsing.model import Parser
from spacy_structpred.tasks.tagging.model import Tagger
from tests.support.helpers import annotation

TEXT = "Nora bought a kettle. She likes it."


@pytest.fixture
def runs(monkeypatch):
    """How often each kind of model has predicted."""
    counts = Counter()
    for model_class in (Tagger, Parser):

        def counting(model, *arguments, predict=model_class.predict, **options):
            counts[model.kind] += 1
            return predict(model, *arguments, **options)

        monkeypatch.setattr(model_class, "predict", counting)
    return counts


@pytest.fixture
def untagged(blank):
    """Every component needs private tags, and the last two need private trees."""
    blank.add_pipe("doc_segparser")
    for name in ("first", "second"):
        blank.add_pipe("latent_coref", name, config={"upstream": "own", "span_prefix": name})
    return blank


def test_the_bundled_pipeline_runs_each_model_once(bundled, runs):
    bundled(TEXT)
    assert runs == {"tagger": 1, "parser": 1}


def test_components_share_their_private_inputs(untagged, runs):
    list(untagged.pipe([TEXT, "It rained.", "So we left."]))
    # The parser takes the Docs together. The private one has each alone, for both resolvers.
    assert runs == {"tagger": 1, "parser": 1 + 3}


def test_auto_reads_the_doc_only_while_it_is_ours(bundled):
    stored, doc = bundled.get_pipe("latent_coref").stored, bundled(TEXT)

    def private_layers():
        copy = Doc(doc.vocab).from_bytes(doc.to_bytes())
        return [layer for layer in (TAGS, TREES) if Inputs(copy, stored, "auto").is_private(layer)]

    assert private_layers() == []
    doc[0].dep_ = "nsubjpass"
    assert private_layers() == [TREES]
    doc[0].tag_ = "NN"
    assert private_layers() == [TAGS, TREES]


def merge_words(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])


def break_sentences(doc):
    for token in doc[2:]:
        token.is_sent_start = True


@pytest.mark.parametrize("edit", [merge_words, break_sentences])
def test_an_edited_doc_gives_the_results_of_a_new_one(blank, edit):
    coref = blank.add_pipe("latent_coref", config={"keep_singletons": True})
    seen, unseen = coref(blank.make_doc(TEXT)), blank.make_doc(TEXT)
    _, before = annotation(seen)
    edit(seen)
    edit(unseen)
    assert annotation(coref(seen))[1] == annotation(coref(unseen))[1] != before


def test_inputs_do_not_keep_a_doc_alive(untagged):
    doc = weakref.ref(untagged(TEXT))
    gc.collect()
    assert doc() is None


def test_inputs_of_docs_that_are_kept_are_forgotten_in_time(blank, monkeypatch):
    monkeypatch.setattr(input_cache, "TOKENS_KEPT", 100)
    cache, docs = input_cache.InputCache(), [blank.make_doc(TEXT) for _ in range(20)]
    for doc in docs:
        cache.of(doc).once("value", lambda: "old")
    assert cache.of(docs[-3]).once("value", lambda: "new") == "old"
    assert cache.of(docs[0]).once("value", lambda: "new") == "new"
