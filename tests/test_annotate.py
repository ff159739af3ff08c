import json
from html.parser import HTMLParser

import pytest
import ray
from spacy.tokens import DocBin

from tests.conllu import assert_valid, conllu
from tests.helpers import structpred
from tests.test_transcripts import VTT

STORY = "Nora bought a kettle she likes it"
LINES = "Nora bought a kettle\nshe likes it\n"


@pytest.fixture
def annotate(coref_path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def annotate(*arguments, files=None, **options):
        for name, text in (files or {}).items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text, "utf-8")
        return structpred("annotate", "--model", coref_path, *arguments, **options)

    return annotate


def test_standard_input_to_standard_output(annotate):
    assert annotate(stdin=STORY).stdout == LINES
    assert annotate(stdin="").stdout == ""


def test_conllu_output_is_valid_corefud(annotate):
    text = annotate("--format", "conllu", stdin=STORY).stdout
    assert text.count("Entity=(e") == 4
    assert_valid(text, "--coref")


def test_conllu_input_keeps_its_sentences_unless_asked(annotate):
    words = "\n".join(f"{i} {word} _ _ _ Note={i}" for i, word in enumerate(STORY.split(), 1))
    files = {"a.conllu": conllu(f"# remark = mine\n{words}")}
    assert annotate("a.conllu", files=files).stdout == f"{STORY}\n"
    text = annotate("a.conllu", "--resegment", "--format", "conllu").stdout
    assert (text.count("# text"), text.count("Note="), text.count("# remark = mine")) == (2, 7, 1)


def test_records_pass_through_and_a_bad_one_is_reported(annotate):
    record = {"id": 7, "text": STORY, "tags": {"big": 2**70}}
    lines = [json.dumps(record), "{broken", json.dumps({"text": "it rained"})]
    result = annotate("a.jsonl", "--format", "jsonl", files={"a.jsonl": "\n".join(lines)}, status=1)
    first, last = map(json.loads, result.stdout.splitlines())
    assert first.items() >= record.items()
    assert (first["clusters"][0], last["text"]) == ([[0, 4], [21, 24]], "it rained")
    assert "a.jsonl, line 2" in result.stderr


def test_sentences_keep_their_times(annotate):
    record = json.loads(annotate("a.vtt", "--format", "jsonl", files={"a.vtt": VTT}).stdout)
    assert (record["sentences"][0]["start"], record["sentences"][-1]["end"]) == (0.5, 3603.25)


def test_spacy_files_out_and_in(annotate):
    annotate("-o", "a.spacy", stdin=STORY)
    assert len(DocBin().from_disk("a.spacy")) == 1
    assert annotate("a.spacy").stdout == LINES


def test_a_text_over_a_million_characters(annotate):
    text = f"{STORY} {'x' * 500}\n\n" * 2000
    assert annotate(stdin=text).stdout.split() == text.split()


def test_the_page_keeps_text_as_text(annotate):
    attack = '<script>alert("x")</script>&amp;'
    record = {"id": attack, "text": f"{STORY} {attack}", "speakers": [[0, 4, attack]]}
    page = annotate("--input-format", "jsonl", "--format", "html", stdin=json.dumps(record)).stdout
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.append(tag), texts.append
    parser.feed(page)
    assert tags.count("script") == 1
    assert {"mark", "svg"} <= set(tags)
    assert texts.count(attack) == 2


def test_many_inputs_give_an_output_each(annotate, tmp_path):
    files = {"in/a.txt": STORY, "in/a.vtt": VTT, "in/b.txt": STORY, "in/bad.srt": "no cues"}
    result = annotate("in", "-o", "out", "--threads", 2, "--batch-size", 1, files=files, status=1)
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [
        "a.txt.txt",
        "a.vtt.txt",
        "b.txt",
    ]
    assert (tmp_path / "out/b.txt").read_text() == LINES
    assert "bad.srt, line 1" in result.stderr


def test_no_file_is_lost(annotate, tmp_path):
    files = {"a.txt": STORY, "old.txt": "old", "bad.conllu": "1 broken"}
    assert "would be overwritten" in annotate("a.txt", "-o", ".", files=files, status=1).stderr
    annotate("bad.conllu", "-o", "old.txt", status=1)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def test_a_missing_file_does_not_stop_the_others(annotate):
    result = annotate("gone.txt", "a.txt", files={"a.txt": STORY}, status=1)
    assert (result.stdout, "gone.txt" in result.stderr) == (LINES, True)


@pytest.mark.needs_plain_build
def test_on_ray_finished_outputs_are_skipped(annotate, tmp_path, monkeypatch):
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    files = {"in/a.txt": STORY, "in/b.txt": STORY, "in/bad.srt": "no cues"}
    assert "bad.srt" in annotate("in", "-o", "out", "--ray", files=files, status=1).stderr
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == [LINES] * 2
    assert not ray.is_initialized()
    (tmp_path / "in/bad.srt").unlink()
    assert "Skipped 2 finished" in annotate("in", "-o", "out", "--ray").stderr
