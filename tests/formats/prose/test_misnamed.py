import pytest

from spacy_structpred.formats import FormatError
from tests.support.helpers import SAMPLES


@pytest.mark.parametrize("name", ["a.txt", "a.out", "a"])
@pytest.mark.parametrize("format", ["srt", "vtt", "sbv", "ctm", "json", "jsonl"])
def test_a_timed_file_is_not_read_as_prose(read, name, format):
    text = (SAMPLES / f"talk.{format}").read_text("utf-8")
    with pytest.raises(FormatError, match=f"--input-format {format} "):
        read(name, text * (2 if format == "jsonl" else 1))
    assert read(name, text, format="text").text.split() == text.split()


@pytest.mark.parametrize(
    "text",
    [
        "Weekly call\n\n0:0:0.0 --> 0:0:1.250\nBo\nhello\n0:0:2.0 --> 0:0:3.0\nZoë\nhi\n",
        '{"segments": [\n' + '{"text": "hello", "start": 0, "end": 1},\n' * 100,
    ],
    ids=["title", "cut short"],
)
def test_other_timed_text_is_refused(read, text):
    with pytest.raises(FormatError, match=r"not prose.*--input-format"):
        read("a.txt", text)


@pytest.mark.parametrize(
    "text",
    [
        "WEBVTT is the first word of such a file.",
        "A cue looks like this:\n\n1\n00:00:01,000 --> 00:00:02,000\nhello\n\nThat is all.",
        '{"a": 1} is an object.',
        "[1] Ash, Z. (2020).",
        "{Laughter} he said.",
        "Apples red 1.50 2.00 each\nPears ripe 2.50 3.00 each",
        "Route A 12 40 north",
        "10:30 --> 11:00 lunch",
    ],
)
def test_prose_is_not_refused(read, text):
    assert read("a.txt", text).text == text
