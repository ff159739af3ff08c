import json
import re
from importlib.resources import files

import pytest
import spacy
from spacy.cli.train import train as spacy_train
from spacy.tokens import Doc

from spacy_structpred import join_docs
from spacy_structpred.formats import write_docs
from spacy_structpred.training.recipes import make_pipeline
from tests.support.helpers import scores_of, small_tables, structpred, train_components

SMALL = small_tables("perceptron_tagger", "doc_segparser")


@pytest.mark.parametrize("name", ["perceptron_tagger", "swap_parser", "doc_segparser"])
def test_stock_spacy_train(name, toy_files, tmp_path):
    overrides = {"paths.train": str(toy_files[0]), "paths.dev": str(toy_files[1])}
    overrides |= {f"components.{each}.table_bits": 16 for each in (name, "perceptron_tagger")}
    config = files("spacy_structpred.configs") / f"{name}.cfg"
    spacy_train(config, tmp_path, overrides=overrides | {"training.max_epochs": 3})
    assert min(scores_of(tmp_path / "model-best", toy_files[1]).values()) > 0.95


def test_stock_spacy_train_continues_from_a_source(segparser_path, toy_files, tmp_path):
    config = spacy.util.load_config(segparser_path / "config.cfg")
    for name in config["components"]:
        config["components"][name] = {"source": str(segparser_path)}
    config.to_disk(tmp_path / "config.cfg")
    spacy_train(tmp_path / "config.cfg", tmp_path, overrides={"training.max_epochs": 1})
    assert scores_of(tmp_path / "model-best", toy_files[1])["dep_las"] > 0.95


def test_training_on_keeps_the_old_and_learns_new_labels(
    segparser_path, toy_files, blank, tmp_path
):
    words, tags = ["hello", "Ida"], ["INTJ", "PROPN"]
    greeting = Doc(blank.vocab, words, pos=tags, heads=[0, 0], deps=["ROOT", "vocative"])
    write_docs([greeting] * 10, new := tmp_path / "new.conllu")
    output = tmp_path / "model"
    structpred("train", "doc_segparser", new, new, "-o", output, "--from", segparser_path)
    assert spacy.load(output)("hello Ida")[1].dep_ == "vocative"
    assert scores_of(output, toy_files[1])["dep_uas"] > 0.8


def test_train_prints_a_line_an_epoch_and_takes_overrides(toy_files, tmp_path):
    options = ["--training.max_epochs=2", "--components.doc_segparser.beam_width", 3, *SMALL]
    result = structpred("train", "doc_segparser", *toy_files, "-o", tmp_path, *options)
    assert result.stdout.count("boundary F1") == 2
    assert spacy.load(tmp_path).get_pipe("doc_segparser").settings.beam_width == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["parser"], "Choose from: .*doc_segparser"),
        (["doc_segparser", "--lang", "got"], "Use xx"),
        (["doc_segparser", "--components.parser.beam_width", "2"], "no section 'parser'"),
        (["doc_segparser", "--components.doc_segparser.beam", "2"], "beam"),
    ],
)
def test_train_refuses_bad_arguments(toy_files, tmp_path, arguments, message):
    name, *options = arguments
    result = structpred("train", name, *toy_files, "-o", tmp_path / "out", *options, status=1)
    assert re.search(message, result.stderr)
    assert not (tmp_path / "out").exists()


def test_train_replaces_only_its_own_folder(toy_files, tmp_path):
    command = ["train", "doc_segparser", *toy_files, "-o", tmp_path / "out", "--epochs", 1, *SMALL]
    structpred(*command)
    structpred(*command)
    (tmp_path / "out/notes.txt").write_text("mine")
    assert "notes.txt" in structpred(*command, status=1).stderr
    assert (tmp_path / "out/notes.txt").read_text() == "mine"


def test_a_cycle_in_a_doc_is_refused(blank):
    doc = Doc(blank.vocab, ["dogs", "bark", "very", "loudly"], heads=[1, 1, 3, 2], deps=["x"] * 4)
    with pytest.raises(ValueError, match="cycle"):
        train_components([doc], {"swap_parser": {}})


def test_evaluate_from_raw_text_and_with_gold_sentences(segparser_path, toy_files):
    assert scores_of(segparser_path, toy_files[1], "--raw-text")["boundary_f"] > 0.95
    assert "boundary_f" not in scores_of(segparser_path, toy_files[1], "--gold-sentences")


def test_comparing_two_pipelines(segparser_path, toy_files, tmp_path):
    poor = ["--components.doc_segparser.features", '["bias"]', "--epochs", 1, *SMALL]
    structpred("train", "doc_segparser", *toy_files, "-o", tmp_path, *poor)
    las = scores_of(segparser_path, toy_files[1], "--compare", tmp_path)["dep_las"]
    assert las["model"] > las["other"]
    assert las["p"] < 0.05
    same = structpred("evaluate", segparser_path, toy_files[1], "--compare", segparser_path)
    assert "too few documents differ" in same.stdout


def test_one_document_is_enough_for_a_parser(gold, tmp_path):
    write_docs([join_docs(gold)], data := tmp_path / "one.conllu")
    structpred("train", "doc_segparser", data, data, "-o", tmp_path / "m", "--epochs", 4, *SMALL)
    assert scores_of(tmp_path / "m", data)["dep_las"] > 0.95


def test_train_takes_another_corpus_reader(gold, tmp_path):
    write_docs(gold, data := tmp_path / "data.spacy")
    reader = json.dumps({"@readers": "spacy.Corpus.v1", "path": str(data)})
    options = ["-o", tmp_path / "m", "--epochs", 3, "--corpora.train", reader]
    structpred("train", "perceptron_tagger", data, data, *options)
    assert scores_of(tmp_path / "m", data)["pos_acc"] > 0.95


@pytest.mark.parametrize(
    ("name", "flag"),
    [
        ("doc_segparser", "--partial"),
        ("perceptron_ner", "--knowledge"),
        ("perceptron_punctuator", "--vectors"),
    ],
)
def test_a_flag_for_a_path_that_the_config_lacks_is_refused(toy_files, tmp_path, name, flag):
    result = structpred("train", name, *toy_files, "-o", tmp_path, flag, toy_files[0], status=2)
    assert f"{name} has no use for {flag}" in result.stderr


def test_each_component_gets_what_it_needs_of_a_parser_of_given_sentences(blank, tmp_path):
    for name in (parts := ["perceptron_tagger", "swap_parser"]):
        blank.add_pipe(name)
    blank.to_disk(tmp_path)

    def corpus_for(name):
        corpus = make_pipeline(name, {}, syntax=str(tmp_path)).config["corpora"]["train"]
        return list(corpus["jackknifed"]), corpus["gold_sentences"]

    assert corpus_for("latent_coref") == (parts, True)
    assert corpus_for("perceptron_lemmatizer") == (parts, False)
    assert corpus_for("perceptron_ner") == ([], True)
    with pytest.raises(ValueError, match="finds no sentences"):
        corpus_for("perceptron_punctuator")
    with pytest.raises(ValueError, match="one of these: latent_coref, perceptron_lemmatizer"):
        corpus_for("greedy")
