"""With `--threads`, worker processes give just what one process does."""

import json
import multiprocessing
import os
import signal
import time
from pathlib import Path

import pytest

from spacy_structpred.batch import portions
from spacy_structpred.batch.annotator import Annotator
from spacy_structpred.batch.jobs import Job
from spacy_structpred.batch.plan import Plan
from spacy_structpred.formats.writing import OUTPUT_FORMATS, SUBTITLE_FORMATS
from tests.support.every_feature import (
    EVERY_INPUT,
    EVERY_OPTION,
    FIELDS,
    WRITTEN_FORMS,
    assert_options_show,
)
from tests.support.helpers import ROOT, SAMPLES, STORY, contents, start_python

pytestmark = pytest.mark.skipif(os.cpu_count() == 1, reason="needs two cores")
forks = pytest.mark.skipif(
    multiprocessing.get_all_start_methods()[0] != "fork", reason="a worker must inherit a patch"
)

FRENCH = "nous avons mangé hier soir dans un petit restaurant qui se trouve près de chez vous"
TEXTS = [f"{STORY} {number}" for number in range(9)]
RECORDS = "".join(json.dumps({"text": text}) + "\n" for text in TEXTS)
INPUTS = {
    "in/a.jsonl": f'{RECORDS}no JSON\n{{"text": "{FRENCH}"}}\n{RECORDS}',
    "in/b.csv": "id,text\n" + "".join(f"{n},{text}\n" for n, text in enumerate(TEXTS)),
    "in/bad.srt": "no cues",
    "in/c.json": json.dumps(TEXTS),
    "in/story.txt": STORY,
    "in/talk.json": (ROOT / "examples/talk.json").read_text("utf-8"),
    "in/talk.vtt": (SAMPLES / "talk.vtt").read_text("utf-8"),
}


@pytest.fixture(autouse=True)
def small_portions(monkeypatch):
    monkeypatch.setattr(portions, "_CHARACTERS_IN_PORTION", 300)
    monkeypatch.setattr(portions, "_LARGE_FILE", 600)


def same_with_workers(annotate, *arguments, output, status=0):
    """Return what was written, and the errors."""
    results = []
    for n_threads in (1, 2):
        options = ["-o", f"{n_threads}/{output}", "--threads", n_threads]
        errors = annotate(*arguments, *options, status=status).stderr
        results.append((contents(Path(str(n_threads))), sorted(errors.splitlines())))
    assert results[0] == results[1]
    assert not multiprocessing.active_children()
    return results[0]


@pytest.mark.parametrize("format", sorted({*OUTPUT_FORMATS} - {*SUBTITLE_FORMATS}))
def test_many_files_into_one(annotate, format):
    annotate(files=INPUTS, stdin="")
    written, errors = same_with_workers(
        annotate, "in", "--format", format, output="all.txt", status=1
    )
    assert written["all.txt"]
    assert [error.split()[1:4] for error in errors] == [
        ["in/a.jsonl,", "document", "11:"],
        ["in/a.jsonl,", "line", "10:"],
        ["in/bad.srt,", "line", "1:"],
    ]


def test_an_output_for_each_file(annotate):
    annotate(files=INPUTS, stdin="")
    written, errors = same_with_workers(annotate, "in", "--format", "jsonl", output="", status=1)
    assert (len(written), len(errors), written["a.jsonl"].count(b"\n")) == (6, 3, 18)
    again = annotate("in", "-o", "2", "--format", "jsonl", "--threads", 2, "--resume", status=1)
    assert "Skipped 5 finished of 7" in again.stderr


@pytest.mark.parametrize("name", ["en_structpred", "de_structpred"])
def test_the_pipelines_of_the_packages(annotate, name):
    (model,) = ROOT.glob(f"models/{name}/{name}/{name}-*")
    annotate(files=EVERY_INPUT, stdin="")
    options = "--model", model, "--any-language", *WRITTEN_FORMS
    written, _ = same_with_workers(annotate, "in", *options, output="a.jsonl")
    assert b"PostgreSQL" in written["a.jsonl"]


def test_a_sentence_a_line(annotate):
    annotate(files={"lines.txt": "\n\n".join(TEXTS)}, stdin="")
    arguments = "lines.txt", "--input-format", "sentences"
    written, _ = same_with_workers(annotate, *arguments, output="a.conllu")
    assert written["a.conllu"].count(b"# newdoc") == len(TEXTS)


def test_the_start_of_a_file_is_no_result(annotate, tmp_path):
    (tmp_path / "a.jsonl").write_bytes(RECORDS.encode() * 40 + b'{"text": "caf\xe9"}\n')
    written, (error,) = same_with_workers(annotate, "a.jsonl", output="a.txt", status=1)
    assert written == {} and "line 361: this is not UTF-8" in error


def test_workers_that_inherit_nothing(annotate, monkeypatch):
    spawning = multiprocessing.get_context("spawn")
    monkeypatch.setattr(multiprocessing, "get_context", lambda: spawning)
    annotate(files=EVERY_INPUT, stdin="")
    written, _ = same_with_workers(annotate, "in", *EVERY_OPTION, *FIELDS, output="a.jsonl")
    assert_options_show(written["a.jsonl"])


@forks
def test_the_records_of_one_file_go_to_the_workers(annotate, monkeypatch):
    monkeypatch.setattr(Annotator, "rendered", lambda *_: [f"{os.getpid()}\n"])
    processes = annotate("a.jsonl", "--threads", 2, files={"a.jsonl": RECORDS}).stdout.split()
    assert len(processes) > 1 and str(os.getpid()) not in processes


@forks
def test_a_worker_that_dies_is_an_error(annotate, monkeypatch):
    monkeypatch.setattr(Annotator, "rendered", lambda *_: os._exit(1))
    result = annotate(
        "a.jsonl", "-o", "a.txt", "--threads", 2, files={"a.jsonl": RECORDS}, status=1
    )
    assert "A worker died" in result.stderr
    assert list(contents(Path())) == ["a.jsonl"]


def test_a_large_annotated_file_stays_in_the_main_process(tmp_path):
    inputs = {name: tmp_path / name for name in ("a.txt", "b.conllu")}
    for size, is_shared in ((10, True), (1000, False)):
        for path in inputs.values():
            path.write_text("#" * size)
        assert portions.can_be_shared(Job(inputs, None, "jsonl"), Plan("model")) == is_shared


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize(
    ("stop", "send"), [("SIGINT", "killpg"), ("SIGTERM", "kill"), ("SIGKILL", "kill")]
)
def test_workers_stop_with_the_command_and_leave_no_draft(annotate, coref_path, stop, send):
    annotate(files=dict.fromkeys(["in/a.json", "in/b.json"], json.dumps(TEXTS * 20_000)), stdin="")
    command = ["-m", "spacy_structpred", "annotate", "--model", coref_path, "in", "-o", "out"]

    def as_in_a_terminal():
        os.setsid()
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with start_python(*command, "--threads", 2, preexec_fn=as_in_a_terminal) as process:
        while process.poll() is None and len(list(Path("out").glob(".*.partial"))) < 2:
            time.sleep(0.02)
        getattr(os, send)(process.pid, getattr(signal, stop))
        errors = process.communicate(timeout=60)[1]  # The workers hold these pipes too.
    assert process.returncode and "Traceback" not in errors
    assert contents(Path("out")) == {}
