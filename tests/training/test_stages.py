"""Reading gold, collecting, encoding and learning each do one thing."""

import numpy as np
import pytest
import spacy
from spacy.util import minibatch

from spacy_structpred.tasks.coref import epochs
from spacy_structpred.training.corpus import make_corpus
from spacy_structpred.training.evaluation import evaluate
from spacy_structpred.training.examples import make_example
from tests.support import toy
from tests.support.helpers import SMALL, small_tables, structpred, train_components

NAMES = ["perceptron_tagger", "doc_segparser", "latent_coref"]


def started(name, examples):
    nlp = spacy.blank("en", vocab=examples[0].reference.vocab)
    component = nlp.add_pipe(name, config=SMALL)
    component.initialize(lambda: examples)
    return component


@pytest.fixture
def examples(blank, gold):
    return [make_example(blank, doc) for doc in gold]


@pytest.mark.parametrize("name", NAMES)
def test_only_collecting_and_learning_change_the_model(name, blank, examples):
    component = started(name, examples)
    model, before = component.task_model, component.to_bytes()
    news = toy.make_docs(blank.vocab, 1, language=toy.GERMAN)[0]
    news.user_data["genre"] = "news"
    news[0].dep_ = "vocative"
    gold = component.read_gold(make_example(blank, news))
    assert component.to_bytes() == before

    model.collect([gold])
    collected = component.to_bytes()
    assert collected != before
    model.encode(gold, component.settings)
    assert component.to_bytes() == collected
    component.learn([gold])
    assert component.to_bytes() != collected


@pytest.mark.parametrize("name", ["perceptron_tagger", "latent_coref"])
@pytest.mark.parametrize("batch_size", [1, 7])
def test_counts_do_not_depend_on_batches_or_epochs(name, batch_size, examples):
    whole, batched = started(name, examples), started(name, examples[:1])
    for _ in range(2):
        for batch in minibatch(examples, batch_size):
            batched.update(batch)
    expected, found = whole.task_model.census.lexicon, batched.task_model.census.lexicon
    assert expected.counts.max() > batch_size or name == "latent_coref"
    assert np.array_equal(found.entries, expected.entries)
    assert np.array_equal(found.counts, expected.counts)


def test_the_tagger_counts_every_word(examples, gold):
    lexicon = started("perceptron_tagger", examples).task_model.census.lexicon
    assert lexicon.counts.sum() == sum(map(len, gold))


def test_reading_a_corpus_does_not_jackknife_it(blank, toy_files):
    blank.add_pipe("perceptron_tagger", config=SMALL)
    corpus = make_corpus(str(toy_files[0]), jackknifed=["perceptron_tagger"], folds=2)
    examples = corpus.read(blank)
    assert not any(example.predicted.has_annotation("POS") for example in examples)
    corpus.annotate(blank, examples)
    assert all(example.predicted.has_annotation("POS") for example in examples)
    assert all(example.predicted.has_annotation("POS") for example in corpus(blank))


def test_learning_without_the_docs_changes_no_weight(toy_files, tmp_path, monkeypatch):
    def weights(folder):
        options = ["-o", folder, "--epochs", 2, *small_tables(*NAMES)]
        structpred("train", "latent_coref", *toy_files, *options)
        return [(folder / name / "model.bin").read_bytes() for name in NAMES]

    without_docs = weights(tmp_path / "without_docs")
    monkeypatch.setattr("spacy_structpred.training.run.Corpus", type(None))
    assert weights(tmp_path / "with_docs") == without_docs


def test_coreference_learns_from_a_corpus_of_several_groups(gold, monkeypatch):
    monkeypatch.setattr(epochs, "WORDS_IN_GROUP", 100)
    nlp = train_components(gold, {name: {} for name in NAMES}, epochs=6)
    assert nlp.get_pipe("latent_coref").report["instances"] >= 6 * len(gold)
    assert evaluate(nlp, gold)["coref_conll"] > 0.95
