"""No command destroys an input, or a good output."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import spacy
from spacy.cli.train import train as spacy_train

from spacy_structpred.pipeline.parser import DocSegparser
from spacy_structpred.storage.atomic import remove_abandoned_drafts, replacing, write_bytes
from tests.support.helpers import (
    ROOT,
    STORY,
    contents,
    small_tables,
    start_python,
    structpred,
    texts_in,
)

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and limits")


def training(*arguments):
    small = small_tables("perceptron_tagger")
    return ["train", "perceptron_tagger", "--epochs", 1, *arguments, *small]


@pytest.fixture
def data(toy_files, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("data").mkdir()
    return Path(shutil.copy(toy_files[1], "data/gold.conllu"))


@pytest.fixture(params=["same", "roundabout", "absolute", "symlink", "hard link", "linked folder"])
def alias(request, data):
    """Another name of the data."""
    Path("link.conllu").symlink_to(data)
    os.link(data, "hard.conllu")
    Path("linked").symlink_to("data")
    return {
        "same": data,
        "roundabout": "data/../data/gold.conllu",
        "absolute": data.absolute(),
        "symlink": "link.conllu",
        "hard link": "hard.conllu",
        "linked folder": "linked/gold.conllu",
    }[request.param]


def assert_refused(*command):
    before = contents(Path())
    assert "would be overwritten" in structpred(*command, status=1).stderr
    assert contents(Path()) == before


@pytest.mark.parametrize("source", ["data/gold.conllu", "data"])
def test_no_command_writes_over_its_data(segparser_path, toy_files, alias, source):
    assert_refused("annotate", "--model", segparser_path, source, toy_files[0], "-o", alias)
    assert_refused("evaluate", segparser_path, source, "-o", alias)
    assert_refused(*training(source, toy_files[0], "-o", "m", "--diagnostics", alias))
    assert_refused(*training(toy_files[0], source, "-o", "m", "--paths.diagnostics", alias))


def test_no_command_writes_over_a_model_or_a_table(segparser_path, data):
    shutil.copytree(segparser_path, "m")
    Path("names.tsv").write_text("Nora Fem Sing")
    assert_refused("evaluate", "m", data, "-o", "m/meta.json")
    assert_refused("evaluate", segparser_path, data, "--compare", "m", "-o", "m/config.cfg")
    assert_refused(
        "annotate", "--model", "m", data, "--format", "text", "-o", "m/doc_segparser/model.bin"
    )
    assert_refused(
        *training(data, data, "-o", "new", "--from", "m", "--diagnostics", "m/meta.json")
    )
    assert_refused(*training(data, data, "-o", "new", "--diagnostics", "new/meta.json"))
    table = ["--gender-table", "names.tsv", "--diagnostics", "names.tsv"]
    assert_refused("train", "latent_coref", data, data, "-o", "new", *table)
    for _ in range(2):
        structpred("evaluate", "m", data, "-o", "m/scores.json")


def test_scores_may_be_kept_beside_annotated_data(segparser_path, data):
    for _ in range(2):
        structpred("evaluate", segparser_path, data.parent, "-o", data.parent / "scores.json")
    assert "dep_las" in (data.parent / "scores.json").read_text()


def test_stock_spacy_train_spares_its_data_too(data):
    before = data.read_bytes()
    overrides = {f"paths.{name}": str(data) for name in ("train", "dev", "diagnostics")}
    with pytest.raises(ValueError, match="would be overwritten"):
        spacy_train(ROOT / "configs/perceptron_tagger.cfg", overrides=overrides)
    assert data.read_bytes() == before


def test_only_the_file_itself_converts_in_place(data):
    Path("link.conllu").symlink_to(data)
    assert_refused("convert", data, "link.conllu")
    assert_refused("convert", "data", data)
    structpred("convert", data, data.absolute(), "--strip")
    assert "\tnora\t" in data.read_text()


def test_redirected_streams_are_files_too(segparser_path, data):
    before = data.read_bytes()
    command = [sys.executable, "-m", "spacy_structpred", "annotate", "--model", segparser_path]
    with data.open() as reading, data.open("a") as appending:
        for arguments, stream in [
            (["-o", data], {"stdin": reading}),
            ([data], {"stdout": appending}),
        ]:
            result = subprocess.run([*command, *arguments], stderr=subprocess.PIPE, **stream)
            assert b"would be overwritten" in result.stderr
    assert data.read_bytes() == before


def test_outputs_among_the_inputs(annotate):
    files = {"in/a.txt": STORY, "in/mine/a.txt": "it rained"}
    assert "overwritten" in annotate("in", "-o", "in/mine", files=files, status=1).stderr
    shutil.rmtree("in/mine")
    for output in ("in/out", "in/all.jsonl", "in", "."):
        annotate("in", "-o", output, "--format", "jsonl")
        again = annotate("in", "-o", output, "--format", "jsonl", "--resume")
        assert "Skipped 1 finished of 1" in again.stderr
        shutil.rmtree("in")
        annotate(files={"in/a.txt": STORY}, stdin="")


@pytest.mark.parametrize("files", [{"a.srt": "no cues", "b.vtt": "nor here"}, {"a.jsonl": "{\n["}])
def test_a_job_that_fails_wholly_writes_nothing(annotate, files):
    files = {f"in/{name}": text for name, text in files.items()} | {"all.jsonl": "old"}
    for output in ("all.jsonl", "all.jsonl", "new.jsonl"):
        result = annotate("in", "-o", output, "--resume", files=files, status=1)
        assert "Skipped" not in result.stderr
    assert contents(Path()) == {name: text.encode() for name, text in files.items()}


def test_a_job_with_errors_loses_nothing_of_the_old_output(annotate):
    def record(text):
        return json.dumps({"text": text})

    command = ["in", "-o", "all.jsonl", "--resume"]
    annotate(*command, files={"in/a.jsonl": record("one"), "in/b.jsonl": record("two")})
    annotate(*command, files={"in/c.jsonl": record("three"), "in/d.jsonl": "{"}, status=1)
    assert texts_in("all.jsonl") == ["one", "two", "three"]

    result = annotate(*command, files={"in/a.jsonl": "{", "in/d.jsonl": record("four")}, status=1)
    assert "all.jsonl.incomplete" in result.stderr
    assert texts_in("all.jsonl") == ["one", "two", "three"]
    assert texts_in("all.jsonl.incomplete") == ["two", "three", "four"]

    annotate(*command, files={"in/a.jsonl": record("one")})
    assert texts_in("all.jsonl") == ["one", "two", "three", "four"]
    assert not Path("all.jsonl.incomplete").exists()


def test_a_doc_that_takes_too_much_memory_is_named_and_costs_no_other(annotate, monkeypatch):
    plan = DocSegparser.plan

    def plan_short_docs(self, inputs):
        if len(inputs.words) > 2:
            raise MemoryError
        return plan(self, inputs)

    monkeypatch.setattr(DocSegparser, "plan", plan_short_docs)
    files = {"in/a.txt": "it rained", "in/big.txt": STORY, "in/c.txt": "so"}
    result = annotate("in", "-o", "all.jsonl", files=files, status=1)
    assert result.stderr == f"Error: {Path('in/big.txt')}: out of memory\n"
    assert texts_in("all.jsonl") == ["it rained", "so"]


@posix_only
@pytest.mark.parametrize("name", ["out.conllu", "out.spacy", "model"])
def test_a_size_limit_names_the_file_and_keeps_the_old_one(data, name):
    import resource

    command = training(data, data, "-o", name) if name == "model" else ["convert", data, name]
    structpred(*command)
    before = contents(Path())
    process = start_python(
        *("-B", "-m", "spacy_structpred", *command),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200)),
    )
    error = process.communicate()[1]
    assert name in error and error.endswith(": File too large\n") and "partial" not in error
    assert contents(Path()) == before


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is full")
def test_a_full_disk_is_named(annotate):
    assert "/dev/full: No space" in annotate("-o", "/dev/full", stdin=STORY, status=1).stderr


@posix_only
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGKILL"])
def test_a_stopped_run_leaves_no_draft(annotate, coref_path, stop):
    annotate("-o", "out/a.txt", stdin=STORY)
    before = contents(Path())
    command = ["-m", "spacy_structpred", "annotate", "--model", coref_path, "-o", "out/a.txt"]
    with start_python(*command, stdin=subprocess.PIPE) as process:
        while process.poll() is None and not any(Path("out").glob(".*.partial")):
            time.sleep(0.02)
        process.send_signal(getattr(signal, stop))
        assert process.wait() == -getattr(signal, stop)
    if stop == "SIGKILL":
        assert contents(Path()) != before
        annotate("-o", "out/other.txt", stdin="")
        before["out/other.txt"] = b""
    assert contents(Path()) == before


def test_a_live_draft_is_left_alone(tmp_path):
    path = tmp_path / ("é" * 120)
    with replacing(path) as scratch:
        scratch.write_text("slow")
        remove_abandoned_drafts(tmp_path)
        write_bytes(path, b"quick")
    assert contents(tmp_path) == {path.name: b"slow"}


@posix_only
def test_stopped_training_keeps_the_pipeline_that_was_there(data):
    structpred(*training(data, data, "-o", "m"))
    before = contents(Path("m"))
    endless = training(data, data, "-o", "m", "--seed", 1, "--epochs", 10**6)
    with start_python("-m", "spacy_structpred", *endless) as process:
        assert process.stdout.readline().startswith("epoch")
        process.terminate()
        process.communicate()
    assert contents(Path("m")) == before
    assert spacy.load("m.incomplete").config["system"]["seed"] == 1

    structpred(*training(data, data, "-o", "m", "--from", "m", "--seed", 2))
    assert spacy.load("m").config["system"]["seed"] == 2
    assert sorted(path.name for path in Path().iterdir()) == ["data", "m"]
