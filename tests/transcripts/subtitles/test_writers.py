"""SRT and WebVTT files, and the commands that write them."""

import html
import io
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from spacy_structpred.formats import read_docs, write_docs, write_srt, write_vtt
from tests.support.helpers import structpred
from tests.support.timed import spoken, timed_doc

LIKE_MARKUP = [
    "a < b and c > d",
    "<i>so</i> <br> <font color=red> <<b>>",
    "R&D &amp; &lt; &#65;",
    "00:00:01,000 --> 00:00:02,000",
    r"{\an8}up {note} {y:i}",
    r"C:\new\Names\home",
    "42",
    "NOTE this",
    "7",
]
ODD_NAME = "AT&T <b>{x} --> y--"
TALK = "We packed the old van and drove to the coast."

either_format = pytest.mark.parametrize("format", ["srt", "vtt"])


def visible(text):
    return text.replace("\u2060", "").translate(str.maketrans("❴❵", "{}"))


@pytest.fixture
def markup(blank):
    pieces = [(text, 10 * i, 10 * i + 2, ODD_NAME) for i, text in enumerate(LIKE_MARKUP)]
    return timed_doc(blank, *pieces)


@pytest.fixture
def talk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = [dict(zip(("word", "start", "end", "speaker"), w)) for w in spoken(TALK, 1, "Ida")]
    Path("talk.json").write_text(json.dumps({"words": words}))
    return "talk.json"


def annotate(*arguments, **options):
    return structpred("annotate", "--model", "blank:en", *arguments, **options)


def test_the_files(blank):
    doc = timed_doc(blank, ("Is it R&D?", 1, 2, "Ida"), ("Yes, if x < 3.", 3661.25, 3663))
    write_srt([doc], srt := io.StringIO())
    write_vtt([doc], vtt := io.StringIO())
    assert srt.getvalue() == (
        "1\n00:00:01,000 --> 00:00:02,500\nIs it R&D?\n\n"
        "2\n01:01:01,250 --> 01:01:03,500\n- Yes, if x < 3.\n\n"
    )
    assert vtt.getvalue() == (
        "WEBVTT\n\n00:00:01.000 --> 00:00:02.500\n<v Ida>Is it R&amp;D?\n\n"
        "01:01:01.250 --> 01:01:03.500\nYes, if x &lt; 3.\n"
    )


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg")
@either_format
def test_ffmpeg_shows_the_text_as_it_is(markup, format, tmp_path):
    write_docs([markup], path := tmp_path / f"talk.{format}")
    command = ["ffmpeg", "-v", "warning", "-i", path, "-f", "ass", "-"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    events = [line.split(",", 9) for line in re.findall("^Dialogue: .*", result.stdout, re.M)]
    # A renderer obeys what is in braces, and a backslash before these letters.
    drawn = [re.sub(r"(?<!\\)\{.*?\}|\\[Nnh]|\\(?=[{}])", "", event[9]) for event in events]
    assert list(map(visible, drawn)) == LIKE_MARKUP
    assert [event[1:3] for event in events[:2]] == [
        ["0:00:00.00", "0:00:02.50"],
        ["0:00:10.00", "0:00:12.50"],
    ]
    assert result.stderr == ""


@either_format
def test_our_reader_gets_the_text_back(markup, blank, format, tmp_path):
    write_docs([markup], path := tmp_path / f"talk.{format}")
    (doc,) = read_docs(path, blank)
    assert visible(doc.text).split() == markup.text.split()


def test_a_name_stays_text(markup):
    write_vtt([markup], vtt := io.StringIO())
    names = re.findall("^<v ([^>]*)>", vtt.getvalue(), re.M)
    assert list(map(html.unescape, names)) == [ODD_NAME] * len(LIKE_MARKUP)
    assert vtt.getvalue().count("-->") == len(LIKE_MARKUP)
    write_srt([markup], srt := io.StringIO(), speaker_names=True)
    assert f"{ODD_NAME}:" in visible(srt.getvalue())
    assert "<b>" not in srt.getvalue()


def test_blank_lines_and_control_characters_do_not_end_a_cue(blank):
    doc = timed_doc(blank, ("one\r\ntwo\x00three\u2028four\n\nfive", 0, 3, "A\n\nB"))
    write_vtt([doc], vtt := io.StringIO())
    assert [cue.split("\n")[1:] for cue in vtt.getvalue().strip().split("\n\n")[1:]] == [
        ["<v A B>one two three four"],
        ["<v A B>five"],
    ]


@pytest.mark.parametrize(("name", "content"), [("a.srt", ""), ("a.vtt", "WEBVTT")])
def test_a_silent_recording_has_no_cues(blank, tmp_path, name, content):
    write_docs([blank(" \n")], tmp_path / name)
    assert (tmp_path / name).read_text().strip() == content


@either_format
def test_what_cannot_be_subtitles_is_refused(blank, format, tmp_path):
    timed, late = timed_doc(blank, ("Hi.", 0, 1)), timed_doc(blank, ("Hi.", 1e308, 1e308))
    cases = {"no times": [blank("Hi.")], "several documents": [timed, timed], "hours": [late]}
    for cause, docs in cases.items():
        with pytest.raises(ValueError, match=cause):
            write_docs(docs, tmp_path / f"talk.{format}")
    with pytest.raises(ValueError, match="max_lines must be a whole number"):
        write_docs([timed], tmp_path / f"talk.{format}", max_lines=1.5)
    assert list(tmp_path.iterdir()) == []


def test_the_commands_name_an_input_without_times(talk):
    Path("notes.txt").write_text("We left.")
    cause = "notes.txt: The text has no times"
    assert cause in annotate("notes.txt", "-o", "notes.srt", status=1).stderr
    assert cause in structpred("convert", "notes.txt", "notes.vtt", status=1).stderr
    assert cause in annotate("notes.txt", talk, "-o", "out", "--format", "srt", status=1).stderr
    assert [path.as_posix() for path in Path().rglob("[!.]*.[sv][rt]t*")] == ["out/talk.srt"]


def test_several_inputs_need_a_folder(talk):
    shutil.copy(talk, "other.json")
    for output in (["-o", "all.srt"], ["--format", "vtt"]):
        assert "name a folder" in annotate(talk, "other.json", *output, status=1).stderr


def test_both_commands_take_the_options(talk):
    flags = ["--max-lines", 1, "--max-line-length", 28, "--speaker-names"]
    flags += ["--min-duration", 1, "--max-duration", 2]
    structpred("convert", talk, "talk.srt", *flags)
    assert annotate(talk, "--format", "srt", *flags).stdout == Path("talk.srt").read_text()
    assert Path("talk.srt").read_text() == (
        "1\n00:00:01,000 --> 00:00:02,667\nIda: We packed the old van\n\n"
        "2\n00:00:02,667 --> 00:00:04,667\nand drove to the coast.\n\n"
    )


@pytest.mark.parametrize(
    ("flag", "value"),
    [
        ("--max-lines", 0),
        ("--max-line-length", -1),
        ("--max-line-length", "wide"),
        ("--min-duration", "nan"),
        ("--min-duration", 8),
        ("--max-duration", 0),
        ("--max-duration", "inf"),
    ],
)
def test_a_bad_option_is_named(talk, flag, value):
    assert flag in annotate(talk, "-o", "talk.srt", flag, value, status=2).stderr
    assert flag in structpred("convert", talk, "talk.srt", flag, value, status=2).stderr


def test_resuming_heeds_the_options(talk):
    def is_skipped(output, *flags):
        return "Skipped" in annotate(talk, "-o", output, "--resume", *flags).stderr

    assert not is_skipped("talk.srt")
    assert is_skipped("talk.srt", "--max-lines", 2)
    assert not is_skipped("talk.srt", "--max-lines", 1)
    assert not is_skipped("talk.txt")
    assert is_skipped("talk.txt", "--max-lines", 1)
