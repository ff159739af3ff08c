"""Every task learns a small separable set with every update and learner."""

import json

import pytest
import spacy

from examples import chunker
from spacy_structpred import Perceptron
from spacy_structpred.formats import write_docs
from spacy_structpred.settings import LEARNERS, UPDATE_METHODS
from spacy_structpred.tasks.settings.parsing import ORACLES
from spacy_structpred.training.evaluation import evaluate
from spacy_structpred.training.examples import make_example
from tests.support import toy
from tests.support.helpers import scores_of, small_tables, starts_of, structpred, train_components

SCORES = {
    "perceptron_tagger": "pos_acc",
    "swap_parser": "dep_las",
    "doc_segparser": "dep_las",
    "latent_coref": "coref_conll",
    "perceptron_lemmatizer": "lemma_acc",
    "perceptron_ner": "ents_f",
}
AS_IN_THE_DISSERTATION = {
    **{"piece_sentences": 0, "merge_states": False, "beam_threshold": None, "labels_in_beam": True},
    **{"train_margin": 0, "feature_dropout": 0, "step_damping": 0, "boundary_timing": "early"},
}


def learned_score(name, **settings):
    """Train and test one component, with gold annotation as its input."""
    gold = toy.with_lemmas_and_entities(toy.make_docs(spacy.blank("en").vocab, 6))
    nlp = train_components(
        gold,
        {name: {"beam_threshold": None} | settings},
        epochs=50 if settings.get("update_method") == "early" else 25,
    )
    examples = [make_example(nlp, doc, gold_sentences=name == "swap_parser") for doc in gold]
    given = {"perceptron_tagger": [], "latent_coref": ["TAG", "POS", "MORPH", "HEAD", "DEP"]}
    if attributes := given.get(name, ["TAG", "POS", "MORPH"]):
        for example in examples:
            example.predicted.from_array(attributes, example.reference.to_array(attributes))
    return nlp.evaluate(examples)[SCORES[name]]


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("method", UPDATE_METHODS)
class TestEveryUpdate:
    @pytest.mark.parametrize("name", SCORES)
    def test_components(self, name, method, learner):
        width = {"beam_width": 1} if method == "greedy" else {}
        assert learned_score(name, update_method=method, learner=learner, **width) == 1

    def test_a_users_task(self, method, learner):
        width = 1 if method == "greedy" else 8
        model = Perceptron(
            chunker.Chunking(), update_method=method, learner=learner, beam_width=width
        )
        examples = list(map(chunker.example, chunker.SENTENCES))
        model.train(examples, epochs=40)
        for words, chunks in examples:
            assert model.predict(words) == [" ".join(words[start:end]) for start, end in chunks]


@pytest.mark.parametrize("method", ["dlaso", "greedy"])
@pytest.mark.parametrize("oracle", ORACLES)
@pytest.mark.parametrize("name", ["swap_parser", "doc_segparser"])
def test_every_oracle(name, oracle, method):
    width = {"beam_width": 1} if method == "greedy" else {}
    assert learned_score(name, oracle=oracle, update_method=method, **width) == 1


@pytest.mark.parametrize(
    "settings",
    [{"boundary_timing": "early"}, {"boundary_timing": "latent"}, AS_IN_THE_DISSERTATION],
)
def test_variants_of_the_joint_parser(settings):
    assert learned_score("doc_segparser", **settings) == 1


def test_labels_in_the_beam_are_saved(gold, tmp_path):
    components = {"perceptron_tagger": {}, "doc_segparser": {"labels_in_beam": True}}
    train_components(gold, components, epochs=8).to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    assert evaluate(nlp, toy.make_docs(nlp.vocab, 5))["dep_las"] == 1


@pytest.mark.parametrize(
    ("recipe", "components"),
    [
        ("no_syntax", ["doc_segparser"]),
        ("no_syntax_tagged", ["perceptron_tagger", "doc_segparser"]),
        ("tagger_splitter", ["perceptron_tagger"]),
        (
            "joint_reparsed",
            ["perceptron_tagger", "doc_segparser", "sentence_tagger", "swap_parser"],
        ),
    ],
)
def test_baselines_find_sentences(recipe, components, toy_files, tmp_path):
    structpred(
        "train", recipe, *toy_files, "-o", tmp_path, "--epochs", 5, *small_tables(*components)
    )
    scores = scores_of(tmp_path, toy_files[1])
    assert scores["boundary_f"] > 0.95
    assert ("dep_las" in scores) == (recipe == "joint_reparsed")
    assert "SentStart" not in str(spacy.load(tmp_path)("Nora left")[0].morph)


def test_a_sentence_a_line_trains_a_segmenter(gold, tmp_path):
    write_docs(gold, lines := tmp_path / "lines.txt")
    structpred(
        "train", "no_syntax", lines, lines, "-o", tmp_path / "m", *small_tables("doc_segparser")
    )
    doc = spacy.load(tmp_path / "m")("Ida bought a lamp it rained she likes it")
    assert starts_of(doc) == [0, 4, 6]


def test_diagnostics(toy_files, tmp_path):
    options = [
        *small_tables("perceptron_tagger", "doc_segparser", "latent_coref"),
        *("--components.doc_segparser.update_method", "early", "--epochs", 2),
        *("--diagnostics", tmp_path / "log.jsonl"),
    ]
    result = structpred("train", "latent_coref", *toy_files, "-o", tmp_path / "m", *options)
    first, second = map(json.loads, (tmp_path / "log.jsonl").read_text().splitlines())
    parser, coref = first["components"]["doc_segparser"], first["components"]["latent_coref"]
    assert 0 < parser["data_used"] < coref["data_used"] == 1
    assert 0 < parser["swaps_per_sentence"] < 1
    assert coref["mean_arc_length"] > 1
    assert (
        second["components"]["latent_coref"]["updates_per_instance"] < coref["updates_per_instance"]
    )
    assert "arc length" in result.stdout
