import json

import pytest

from tests.support.transcripts import presets_of, turns_of, vtt


def test_speaker_lines_and_blank_lines(read):
    text = "Agent: hello there\nat 10:30 see http://a.b\n\nso\nDr. Wu: yes"
    doc = read("a.txt", text, speaker_lines=True)
    assert turns_of(doc) == [
        ("Agent", "hello there\nat 10:30 see http://a.b\n\nso"),
        ("Dr. Wu", "yes"),
    ]
    assert presets_of(doc) == ["hello", "so"]
    assert read("a.txt", text).text == text


def test_decomposed_accents_and_no_break_spaces(read):
    doc = read("a.txt", "Zoe\u0308:\xa0cafe\u0301-bar", speaker_lines=True)
    assert turns_of(doc) == [("Zoë", "café-bar")]
    assert len(doc) == 3


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("[SPEAKER_03]: yes", "SPEAKER_03"),
        ("[01:10:02] Clerk: yes", "Clerk"),
        ("00:12 - Clerk: yes", "Clerk"),
        ("Clerk (02:15): yes", "Clerk"),
        ("Speaker 2 [0:20]: yes", "Speaker 2"),
        ("Zoë Ash (she/her): yes", "Zoë Ash (she/her)"),
        ("Ash, Zoë: yes", "Ash, Zoë"),
        ("Jan van der Berg: yes", "Jan van der Berg"),
        ("Zoë's iPad: yes", "Zoë's iPad"),
        (">> THE COURT: yes", "THE COURT"),
        ("spk_1: yes", "spk_1"),
    ],
)
def test_speaker_labels(read, line, name):
    doc = read("a.txt", f"Bo: tea\n{line}", speaker_lines=True)
    assert (doc.text, turns_of(doc)) == ("tea\nyes", [("Bo", "tea"), (name, "yes")])


@pytest.mark.parametrize(
    "line", ["My point is: no", "HERE IS WHY: no", "Two things: no", "NB: no", "follows: no"]
)
def test_other_text_before_a_colon_stays(read, line):
    doc = read("a.txt", f"Bo: tea\n{line}", speaker_lines=True)
    assert turns_of(doc) == [("Bo", f"tea\n{line}")]


def test_labels_in_lower_case_need_support(read):
    def speakers(name, text):
        return [speaker for speaker, _ in turns_of(read(name, text, speaker_lines=True))]

    assert speakers("a.txt", "agent: hi\nann lee: hi") == ["agent", "ann lee"]
    assert speakers("a.txt", "ann lee: a\nBo: b\nann lee: c") == ["ann lee", "Bo", "ann lee"]
    assert speakers("a.vtt", vtt("Bo: hi", "Meeting room: hi")) == ["Bo", "Meeting room"]


def test_labels_stay_in_a_record_that_may_have_offsets(read):
    text = "Clerk: Bo rang.\nZoë: He did."
    doc = read("a.jsonl", json.dumps({"text": text, "names": [[7, 9]]}), speaker_lines=True)
    assert doc.text == text
    assert turns_of(doc) == [("Clerk", "Bo rang."), ("Zoë", "He did.")]
    assert presets_of(doc) == ["Clerk", "Bo", "Zoë", "He"]
    plain = read("a.jsonl", json.dumps({"id": 4, "text": text}), speaker_lines=True)
    assert plain.text == "Bo rang.\nHe did."
