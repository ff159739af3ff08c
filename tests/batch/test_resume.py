"""`--resume` redoes an output if, and only if, it would now come out differently."""

import os
import shutil
from pathlib import Path

import pytest

from tests.support.helpers import LINES, STORY, texts_in


@pytest.fixture(autouse=True, params=["attributes", "hidden files"])
def receipts(request, monkeypatch):
    if request.param == "hidden files":
        monkeypatch.delattr(os, "setxattr", raising=False)


@pytest.fixture
def n_skipped(annotate):
    annotate("in", "-o", "out", files={"in/a.txt": STORY, "in/b.txt": "it rained"})

    def resume(*arguments, source="in", **options):
        words = annotate(source, "-o", "out", "--resume", *arguments, **options).stderr.split()
        return int(words[1]) if words[0:1] == ["Skipped"] else 0

    return resume


def test_times_threads_and_places_do_not_count(n_skipped, coref_path):
    os.utime("in/a.txt", (2**31 - 1, 2**31 - 1))
    shutil.copytree(coref_path, "copy")
    assert n_skipped("--threads", 2, "--batch-size", 3, "--model", "copy") == 2


def test_content_counts_whatever_its_time(n_skipped):
    Path("in/b.txt").write_text("Ida waved")
    os.utime("in/b.txt", (0, 0))
    assert n_skipped() == 1
    assert Path("out/b.txt").read_text().split() == ["Ida", "waved"]
    assert n_skipped(source="other", files={"other/b.txt": STORY}) == 0
    assert Path("out/b.txt").read_text() == LINES


@pytest.mark.parametrize(
    "option",
    [["--tokenized"], ["--input-format", "sentences"], ["--components.doc_segparser.n_best", 2]],
)
def test_options_count(n_skipped, option):
    assert [n_skipped(*option), n_skipped(*option), n_skipped()] == [0, 2, 0]


def test_a_model_counts_by_its_weights(n_skipped, coref_path, segparser_path):
    shutil.copytree(coref_path, "copy")
    shutil.copy(segparser_path / "doc_segparser/model.bin", "copy/doc_segparser")
    assert n_skipped("--model", "copy") == 0


def test_a_damaged_output_is_redone(n_skipped):
    assert n_skipped(files={"out/a.txt": "Nora"}) == 1
    assert Path("out/a.txt").read_text() == LINES


def test_a_job_with_errors_is_never_finished(n_skipped):
    files = {"in/c.jsonl": '{"text": "so"}\n{'}
    assert [n_skipped(files=files, status=1) for _ in range(2)] == [2, 2]
    assert Path("out/c.txt").read_text() == "so\n"


def test_one_output_follows_the_set_of_its_inputs(annotate):
    annotate("in", "-o", "all.jsonl", files={"in/a.txt": "one", "in/b.txt": "two", "c": "three"})
    os.utime("c", (0, 0))
    shutil.copy2("c", "in/c.txt")
    annotate("in", "-o", "all.jsonl", "--resume")
    assert texts_in("all.jsonl") == ["one", "two", "three"]
    Path("in/a.txt").unlink()
    annotate("in", "-o", "all.jsonl", "--resume")
    assert texts_in("all.jsonl") == ["two", "three"]


def test_standard_input_is_never_finished(annotate):
    for text in ("one", "two"):
        annotate("-o", "a.jsonl", "--resume", stdin=text)
        assert texts_in("a.jsonl") == [text]
