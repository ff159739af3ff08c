"""The `transcript` format."""

import io
import json
from pathlib import Path

from spacy_structpred.formats import read_docs, write_transcript
from tests.support.helpers import structpred
from tests.support.timed import restore, spoken, timed_doc

SENTENCE = "We packed the van and drove all the way to the coast."


def paragraphs(*docs):
    write_transcript(docs, file := io.StringIO())
    return file.getvalue().removesuffix("\n").split("\n\n")


def test_a_paragraph_has_what_the_doc_has_of_time_and_speaker(blank):
    call = timed_doc(blank, ("Hello.", 62.9, 64, "Agent"), ("Hi, it's me.", 3725, 3726, "Caller"))
    assert paragraphs(call) == ["[00:01:02] Agent: Hello.", "[01:02:05] Caller: Hi, it's me."]
    assert paragraphs(timed_doc(blank, ("Hello.", 1, 2))) == ["[00:00:01] Hello."]
    assert paragraphs(timed_doc(blank, ("Hello.", None, None, "A\n\nB"))) == ["A B: Hello."]
    assert paragraphs(blank("One\nline.\n \nAnd\x00another.")) == ["One line.", "And another."]


def test_the_text_is_the_readable_one(blank):
    doc = restore(timed_doc(blank, *spoken("yes ida left did she")), "Yes, Ida left. Did she?")
    assert paragraphs(doc) == ["[00:00:00] Yes, Ida left. Did she?"]


def test_a_long_turn_is_cut_between_sentences(blank):
    text = " ".join([SENTENCE] * 60)
    found = paragraphs(blank(text))
    assert " ".join(found) == text
    assert all(each.endswith(".") and 150 <= len(each) <= 750 for each in found)


def test_a_pause_draws_the_cut_and_every_paragraph_names_its_speaker(blank):
    before, after = (" ".join([SENTENCE] * n) for n in (5, 11))
    doc = timed_doc(blank, *spoken(before, 0, "Ida"), *spoken(after, 21.5, "Ida"))
    assert paragraphs(doc) == [f"[00:00:00] Ida: {before}", f"[00:00:21] Ida: {after}"]


def test_a_long_silence_starts_a_paragraph_but_not_inside_a_sentence(blank):
    doc = timed_doc(blank, ("We left", 0, 1), ("early.", 20, 21), ("It rained.", 40, 41))
    assert paragraphs(doc) == ["[00:00:00] We left early.", "[00:00:40] It rained."]


def test_text_without_sentences_is_cut_too(blank):
    text = " ".join(["and so on"] * 600)
    found = paragraphs(blank(text))
    assert " ".join(found) == text
    assert max(map(len, found)) <= 1500


def test_several_docs_have_headings(blank):
    first, second = blank("One."), blank("Two.")
    first.user_data["doc_id"] = "jan/call"
    assert paragraphs(first, second) == ["# jan/call", "One.", "# 2", "Two."]
    assert paragraphs(first) == ["One."]


def test_a_record_is_answered_before_the_next_is_read(blank, tmp_path):
    (path := tmp_path / "calls.jsonl").write_text('{"id": 7, "text": "One."}\n')
    file = io.StringIO()

    def records():
        yield from read_docs(path, blank)
        assert file.getvalue() == "# 7\n\nOne.\n"

    write_transcript(records(), file)


def test_a_folder_gets_text_files_that_are_no_inputs_next_time(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    segment = {"text": "We left.", "start": 62, "end": 63, "speaker": "Ida"}
    Path("call.json").write_text(json.dumps({"segments": [segment]}))
    for _ in range(2):
        structpred("annotate", "--model", "blank:en", ".", "-o", ".", "--format", "transcript")
        assert sorted(map(str, Path().glob("call*"))) == ["call.json", "call.txt"]
    structpred("convert", "call.json", "converted.txt", "--format", "transcript")
    assert Path("call.txt").read_text() == "[00:01:02] Ida: We left.\n"
    assert Path("converted.txt").read_text() == Path("call.txt").read_text()


def test_a_very_long_silence_starts_a_paragraph_inside_a_sentence(blank):
    doc = timed_doc(blank, *spoken("and then we"), *spoken("went home", 90))
    write_transcript([doc], file := io.StringIO())
    assert file.getvalue() == "[00:00:00] and then we\n\n[00:01:30] went home\n"
