"""The whole way from raw text to a parser with a context model, at a tiny size."""

import shutil
import sys
from functools import partial

import pytest
import spacy

pytest.importorskip("torch")
pytest.importorskip("transformers")

import torch
import transformers

from spacy_structpred.context.model import ContextModel
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.text.casing import CASES
from spacy_structpred.text.marks import MARKS
from spacy_structpred.training.teaching import (
    course,
    labelling,
    raw_text,
    schooling,
    student,
    teacher,
)
from spacy_structpred.training.teaching.teacher import WordEncoder
from tests.support import toy
from tests.support.helpers import STORY, scores_of, small_tables, structpred

PEOPLE = [name for names in toy.ENGLISH["people"].values() for name in names]


def edited(doc):
    return " ".join(f"{each.text[0].upper()}{each.text[1:]}." for each in doc.sents)


def save_tiny_transformer(folder, words, kind=transformers.BertConfig):
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", *sorted(words)]
    transformers.BertTokenizer(vocab={piece: i for i, piece in enumerate(pieces)}).save_pretrained(
        folder
    )
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    config = kind(vocab_size=len(pieces), num_hidden_layers=2, **sizes)
    torch.manual_seed(0)
    transformers.AutoModel.from_config(config).save_pretrained(folder)


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder, nlp = tmp_path_factory.mktemp("inputs"), spacy.blank("en")
    docs = toy.make_docs(nlp.vocab, 400, seed=3)
    (folder / "text.txt").write_text("\n\n".join(map(edited, docs)))
    save_tiny_transformer(folder / "bert", {token.lower_ for doc in docs for token in doc})
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "PERSON", "pattern": n} for n in PEOPLE])
    nlp.to_disk(folder / "ner")
    return folder


@pytest.fixture(scope="module")
def pretrain(inputs, toy_files):
    def pretrain(output, *options, text=inputs / "text.txt", treebank=toy_files, status=0):
        command = ["pretrain", text, "--treebank", *treebank, "-o", output, "--width", 32, *options]
        return structpred(*command, status=status)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(raw_text, "PASSAGES_IN_SHARD", 15)
        patch.setattr(schooling, "N_LAYERS", 1)
        patch.setattr(student, "MATRIX_RATE", 1e-2)
        patch.setattr("spacy_structpred.training.teaching.batches.WORDS_IN_BATCH", 768)
        patch.setattr(teacher, "MOST_PASSES", 40)
        patch.setattr(teacher, "ENCODER_RATE", 1e-2)
        yield pretrain


@pytest.fixture(scope="module")
def taught(pretrain, inputs, tmp_path_factory):
    output = tmp_path_factory.mktemp("taught") / "toy.context"
    options = ["--teacher", inputs / "bert", "--entities", inputs / "ner", "--passes", 12]
    assert "The teacher on dev.conllu: LAS" in pretrain(output, *options).stdout
    return output


def test_every_output_is_taught(taught, blank):
    context, words = ContextModel.from_disk(taught), DocWords(blank(STORY.lower()))
    hints, labels = context.read(words.spelling, words.gaps), context.labels

    def best(name, classes):
        return [classes[number] for number in hints[name]["best"]]

    assert (hints["boundary"][1:] > 0).tolist() == [False, False, False, True, False, False]
    assert hints["heads"][:, 0].tolist() == [1, 0, 1, -2, 1, 0, -1]
    assert best("label", labels.labels)[:4] == ["nsubj", "ROOT", "det", "obj"]
    assert [tag[:2] for tag in best("tag", labels.tags)[:4]] == ["PR", "VE", "DE", "NO"]
    assert best("mark", MARKS)[:4] == ["", "", "", "."]
    assert best("case", CASES)[:2] == ["capitalised", "lower"]
    assert best("entity", labels.entities)[:2] == ["B-PERSON", "O"]


def test_a_narrower_model_goes_on_from_it(pretrain, taught, tmp_path, blank):
    pretrain(tmp_path / "narrow", "--from", taught, "--width", 16, "--passes", 2)
    context, words = ContextModel.from_disk(tmp_path / "narrow"), DocWords(blank(STORY.lower()))
    assert context.weights().state_width == 16
    hints = context.read(words.spelling, words.gaps)
    assert hints["heads"][:, 0].tolist() == [1, 0, 1, -2, 1, 0, -1]


def test_a_parser_trains_with_it(taught, toy_files, tmp_path):
    options = ["--context", taught, "--epochs", 3]
    options += small_tables("perceptron_tagger", "doc_segparser")
    structpred("train", "doc_segparser", *toy_files, "-o", tmp_path / "model", *options)
    scores = scores_of(tmp_path / "model", toy_files[1])
    assert min(scores["dep_las"], scores["boundary_f"]) > 0.95


@pytest.mark.parametrize(
    ("module", "step"), [(labelling, "save_words"), (course, "_share_of_peak")]
)
def test_an_interrupted_run_resumes_to_the_same_result(
    pretrain, tmp_path, monkeypatch, module, step
):
    original, calls = getattr(module, step), []

    def counted(*arguments):
        calls.append(arguments)
        if len(calls) == stop:
            raise KeyboardInterrupt
        return original(*arguments)

    monkeypatch.setattr(course, "SECONDS_BETWEEN_SAVES", 0)
    monkeypatch.setattr(module, step, counted)
    stop = None
    pretrain(tmp_path / "whole", "--passes", 2)
    stop = 2 * (n_steps := len(calls))
    pretrain(tmp_path / "resumed", "--passes", 2, status=1)
    assert not (tmp_path / "resumed").exists()
    pretrain(tmp_path / "resumed", "--passes", 2)
    assert 0 < len(calls) - stop < n_steps
    assert (tmp_path / "resumed").read_bytes() == (tmp_path / "whole").read_bytes()


def test_the_work_of_another_job_is_not_resumed(pretrain, taught):
    before = taught.read_bytes()
    assert "was not begun with these files and options" in pretrain(taught, status=1).stderr
    assert taught.read_bytes() == before


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"Too short.", "too little text: 10 characters"),
        (b"\x89PNG\r\n\x1a\n" + bytes(99), "my.txt"),
    ],
    ids=["short", "binary"],
)
def test_bad_text_is_refused(pretrain, tmp_path, data, message):
    (text := tmp_path / "my.txt").write_bytes(data)
    assert message in pretrain(tmp_path / "out", text=text, status=1).stderr
    assert list(tmp_path.iterdir()) == [text]


def test_bad_options_are_refused_before_any_work(pretrain, inputs, taught, tmp_path):
    refusals = {
        ("--teacher", inputs / "ner"): "cannot be loaded",
        ("--entities", inputs / "ner", "--lang", "de"): "is for the language 'en'",
        ("--from", taught, "--width", 48): "is 32 wide",
        ("--from", taught, "--lang", "de"): "a context model for the language 'en'",
        ("--from", inputs / "text.txt"): "not a spacy-structpred model file",
        ("--lang", "elvish"): "spaCy has no language",
    }
    for options, message in refusals.items():
        assert message in pretrain(tmp_path / "out", *options, status=1).stderr
    assert "no multiple of 16" in pretrain(tmp_path / "out", "--width", 40, status=2).stderr
    no_trees = [inputs / "text.txt"] * 2
    assert "has no trees" in pretrain(tmp_path / "out", treebank=no_trees, status=1).stderr
    assert list(tmp_path.iterdir()) == []


def test_the_output_never_replaces_the_text(pretrain, inputs, tmp_path):
    text = shutil.copy(inputs / "text.txt", tmp_path)
    assert "text.txt" in pretrain(text, text=text, status=1).stderr
    assert (tmp_path / "text.txt").read_bytes() == (inputs / "text.txt").read_bytes()


def test_without_pytorch_it_says_what_to_install(pretrain, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert "spacy-structpred[pretrain]" in pretrain(tmp_path / "out", status=1).stderr


@pytest.mark.parametrize("kind", [transformers.ElectraConfig, transformers.AlbertConfig])
def test_a_teacher_whose_pieces_are_narrower_than_its_layers(tmp_path, kind):
    save_tiny_transformer(tmp_path, ["it", "rains"], partial(kind, embedding_size=16))
    assert WordEncoder(str(tmp_path))([["It", "rains", "."]]).shape == (1, 3, 32)
