import gzip
import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser
from pathlib import Path

import pytest
from spacy.tokens import DocBin

from tests.support.conllu import assert_valid, conllu
from tests.support.helpers import LINES, ROOT, SAMPLES, STORY, contents, start_python, texts_in

VTT = (SAMPLES / "talk.vtt").read_text("utf-8")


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
    assert list(contents(tmp_path / "out")) == ["a.txt.txt", "a.vtt.txt", "b.txt"]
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


def test_namesakes_get_different_ids(annotate):
    names = ["feb/call.txt", "jan/a b.txt", "jan/a_b.txt", "jan/call.txt", "jan/memo.txt"]
    files = dict.fromkeys(names, STORY) | {"jan/call.vtt": VTT}
    output = annotate("feb", "jan", "--format", "jsonl", files=files).stdout
    assert [json.loads(line)["id"] for line in output.splitlines()] == [
        *("feb/call", "a b", "a_b+", "jan/call.txt", "jan/call.vtt", "memo")
    ]


def test_compressed_and_ndjson_files_in_a_folder(annotate):
    annotate(files={"in/a.ndjson": '{"text": "one"}'}, stdin="")
    Path("in/b.jsonl.gz").write_bytes(gzip.compress(b'{"text": "two"}'))
    annotate("in", "-o", "all.ndjson")
    assert texts_in("all.ndjson") == ["one", "two"]
    annotate("in", "-o", "out")
    assert contents(Path("out")) == {"a.txt": b"one\n", "b.txt": b"two\n"}


@pytest.mark.parametrize("n_threads", [1, 2])
def test_each_record_of_a_pipe_is_answered_before_the_next(coref_path, n_threads):
    options = ["--input-format", "jsonl", "--format", "jsonl", "--batch-size", 1]
    process = start_python(
        *("-m", "spacy_structpred", "annotate", "--model", coref_path, *options),
        *("--threads", n_threads),
        stdin=subprocess.PIPE,
        env={key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"},
    )
    with ThreadPoolExecutor() as reader, process:
        for text in ("one", STORY):
            print(json.dumps({"text": text}), file=process.stdin, flush=True)
            try:
                answer = reader.submit(process.stdout.readline).result(timeout=120)
            except BaseException:
                process.kill()
                raise
            assert json.loads(answer)["text"] == text


EVERY_COMPONENT = ["--model", "spacy_structpred", "--punctuate", "--entities"]


def examples(*names):
    return {f"in/{name}": (ROOT / "examples" / name).read_text("utf-8") for name in names}


@pytest.mark.parametrize(
    ("format", "sign"),
    [("jsonl", '"label": "GPE"'), ("transcript", "in London,"), ("characters", "Miss Thorne")],
)
def test_threads_change_no_output(annotate, format, sign):
    command = ["in", "--format", format, *EVERY_COMPONENT]
    plain = annotate(*command, files=examples("news.jsonl", "story.txt", "talk.json")).stdout
    assert sign in plain
    assert annotate(*command, "--threads", 2).stdout == plain
