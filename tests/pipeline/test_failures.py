"""Interruptions, lack of memory and bad settings."""

import errno
import signal
import sys

import pytest
import spacy

from spacy_structpred.files import source
from spacy_structpred.formats import FormatError, read_docs
from spacy_structpred.storage.atomic import remove_abandoned_drafts, writing_text
from tests.support.helpers import ROOT, contents, small_tables, start_python, structpred

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends signals")


def hear_ctrl_c():
    """A shell's background jobs inherit deafness to it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


# Hours of work, unless it is stopped.
ENDLESS_SEARCH = """
import os, signal, spacy, sys, threading
settings = {"beam_width": 4096, "beam_threshold": None, "n_threads": int(sys.argv[2])}
nlp = spacy.load(sys.argv[1], config={"components": {"doc_segparser": settings}})
doc = nlp.get_pipe("perceptron_tagger")(nlp.make_doc("she likes it " * 50_000))
threading.Timer(1, os.kill, (os.getpid(), signal.SIGINT)).start()
list(nlp.get_pipe("doc_segparser").pipe([doc]))
"""
NO_MEMORY = """
import re, resource, spacy, sys
from spacy_structpred.tasks.parsing.transitions import Timing
from spacy_structpred.search import Beam
from tests.support.parse_tasks import free_task
task = free_task(400_000, Timing.LATE)
size = int(re.findall(r"VmSize:\\s*(\\d+)", open("/proc/self/status").read())[0]) * 1024
resource.setrlimit(resource.RLIMIT_AS, (size + 2**23, size + 2**23))
try:
    Beam(task, 4).decode()
except MemoryError:
    print("MemoryError")
"""


@posix_only
@pytest.mark.parametrize("n_threads", [1, 2])
def test_ctrl_c_stops_a_search(segparser_path, n_threads):
    process = start_python("-c", ENDLESS_SEARCH, segparser_path, n_threads, preexec_fn=hear_ctrl_c)
    try:
        assert "KeyboardInterrupt" in process.communicate(timeout=120)[1]
    finally:
        process.kill()


@pytest.mark.needs_plain_build
@pytest.mark.skipif(sys.platform != "linux", reason="limits its address space")
def test_running_out_of_memory_raises():
    assert start_python("-c", NO_MEMORY, cwd=ROOT).communicate()[0] == "MemoryError\n"


@posix_only
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
def test_stopped_training_leaves_its_best_pipeline(toy_files, tmp_path, stop):
    options = ["-o", tmp_path / "m", "--epochs", 10**6, *small_tables("perceptron_tagger")]
    process = start_python(
        "-m",
        "spacy_structpred",
        "train",
        "perceptron_tagger",
        *toy_files,
        *options,
        preexec_fn=hear_ctrl_c,
    )
    assert process.stdout.readline().startswith("epoch")
    process.send_signal(getattr(signal, stop))
    process.communicate()
    assert spacy.load(tmp_path / "m")("Nora bought a kettle")[1].pos_ == "VERB"


def test_training_into_the_working_directory(toy_files, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    structpred(
        "train", "perceptron_tagger", *toy_files, "-o", ".", *small_tables("perceptron_tagger")
    )
    assert spacy.load(".").pipe_names == ["perceptron_tagger"]


def test_a_failed_write_keeps_the_old_file(tmp_path):
    (path := tmp_path / "out.txt").write_text("old")
    with pytest.raises(KeyboardInterrupt), writing_text(path) as file:
        file.write("half")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_an_endless_line_is_refused(blank, tmp_path, monkeypatch):
    monkeypatch.setattr(source, "MAX_LINE_LENGTH", 10)
    (tmp_path / "a.txt").write_text("short\nthis one is long")
    with pytest.raises(FormatError, match="line 2: over 10 characters"):
        list(read_docs(tmp_path / "a.txt", blank))


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        (
            "swap_parser",
            {"oracle": "dynamic"},
            "Choose from: eager, lazy, minimal, nd_swap, nd_all",
        ),
        ("swap_parser", {"beam_width": 0}, "from 1 to 4096"),
        ("swap_parser", {"beam_width": 10**6}, "from 1 to 4096"),
        ("swap_parser", {"beam_width": "wide"}, "beam_width"),
        ("swap_parser", {"table_bits": 40}, "from 8 to 28"),
        ("swap_parser", {"features": ["s0.wrod + b0.tag"]}, "Did you mean s0.word"),
        ("swap_parser", {"features": []}, "at least one"),
        ("doc_segparser", {"presets": "some"}, "Choose from: all, starts, none"),
        ("perceptron_tagger", {"update_method": "late"}, "Choose from: standard, early"),
        ("latent_coref", {"learner": "adam"}, "Choose from: passive_aggressive, perceptron"),
        ("latent_coref", {"upstream": "mine"}, "Choose from: auto, doc, own"),
        ("latent_coref", {"features": ["m.head", "m.head"]}, "given twice"),
    ],
)
def test_bad_settings_are_refused_at_once(blank, name, settings, message):
    with pytest.raises(ValueError, match=message):
        blank.add_pipe(name, config=settings)


def test_a_bad_doc_costs_its_batch_nothing_else(segparser_path):
    nlp = spacy.load(segparser_path)
    parser, skipped = nlp.get_pipe("doc_segparser"), []
    parser.set_error_handler(lambda name, pipe, docs, error: skipped.extend(docs))
    docs = [nlp.make_doc(text) for text in ("she likes it", "no tags here", "he sold it")]
    tagged = [nlp.get_pipe("perceptron_tagger")(doc) for doc in docs[::2]]
    assert list(parser.pipe(docs)) == tagged
    assert all(doc.has_annotation("DEP") for doc in tagged)
    assert skipped == [docs[1]]


@posix_only
def test_a_file_system_without_locks(tmp_path, monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", refuse)
    with writing_text(tmp_path / "out.txt") as first:
        first.write("first")
        remove_abandoned_drafts(tmp_path)
        with writing_text(tmp_path / "out.txt") as second:
            second.write("the second")
        assert (tmp_path / "out.txt").read_text() == "the second"
    assert contents(tmp_path) == {"out.txt": b"first"}
