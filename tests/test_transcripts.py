import json

import pytest

from spacy_structpred.formats import FormatError, read_docs
from tests.helpers import SAMPLES, starts_of

VTT, SRT = ((SAMPLES / name).read_text("utf-8") for name in ("talk.vtt", "talk.srt"))
ROLLING = [
    "so we",
    "so we",
    "so we\npacked<00:02.500><c> the</c> van",
    "packed the van",
    "packed the van\nthe end",
]
WORDS = [{"word": " Hi,", "start": 0.5, "end": 1}, {"word": " Bo", "start": 3, "end": 3.5}]


@pytest.fixture
def read(blank, tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        (doc,) = read_docs(tmp_path / name, blank, **options)
        return doc

    return read


def turns_of(doc):
    return [(turn.label_, turn.text) for turn in doc.spans["speakers"]]


def presets_of(doc):
    return [token.text for token in doc if token.is_sent_start]


def test_webvtt(read):
    doc = read("a.vtt", VTT)
    assert turns_of(doc) == [
        ("Ann Lee", "we left early"),
        ("Bo", "tea & cake"),
        ("Ann Lee", "is 1 < 2"),
    ]
    assert (doc[1:2]._.time_range, doc[2:4]._.time_range) == ((0.5, 2), (0.5, 3603.25))
    assert presets_of(doc) == ["we"]
    assert presets_of(read("a.vtt", VTT, pause=2)) == ["we", "tea"]


def test_rolling_captions_are_not_doubled(read):
    cues = (f"00:0{i}.000 --> 00:0{i + 1}.000\n{text}\n\n" for i, text in enumerate(ROLLING))
    assert read("a.vtt", "WEBVTT\n\n" + "".join(cues)).text == "so we packed the van the end "


def test_a_real_repetition_stays(read):
    assert read("a.srt", SRT).text == "No. No. "


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(("name", "text"), [("a.vtt", VTT), ("a.srt", SRT), ("a.txt", "a\n\nb\n")])
def test_files_as_windows_saves_them(read, name, text, encoding):
    saved = ("\n" + text + "\n\n").replace("\n", " \r\n").encode(encoding)
    assert read(name, saved).to_json() == read(name, text).to_json()


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(
            {"text": " Hi, Bo", "segments": [{"text": " Hi, Bo", "words": WORDS}]}, indent=1
        ),
        json.dumps({"segments": [{"words": WORDS}], "word_segments": WORDS}),
        json.dumps({"text": "Hi, Bo", "words": WORDS}),
        "\n".join(
            [
                '{"partial": "Hi"}',
                *(json.dumps({"result": [w], "text": "x"}) for w in WORDS),
                '{"text": ""}',
            ]
        ),
    ],
    ids=["whisper", "whisperx", "whisper-api", "vosk"],
)
def test_timed_words(read, text):
    doc = read("a.json", text, pause=1)
    assert (doc.text, presets_of(doc)) == ("Hi, Bo ", ["Hi", "Bo"])
    assert [doc[i : i + 1]._.time_range for i in range(3)] == [(0.5, 1), (0.5, 1), (3, 3.5)]


def test_whisperx_speakers_and_unaligned_words(read):
    segments = [
        {"speaker": "S0", "words": [WORDS[0], {"word": "42"}, WORDS[1] | {"speaker": "S1"}]}
    ]
    doc = read("a.json", json.dumps({"segments": segments}))
    assert turns_of(doc) == [("S0", "Hi, 42"), ("S1", "Bo")]
    assert doc[2:3]._.time_range is None


def test_speaker_lines_and_blank_lines(read):
    text = "Agent: hello there\nat 10:30 see http://a.b\n\nso\nDr. Wu: yes"
    doc = read("a.txt", text, speaker_lines=True)
    assert turns_of(doc) == [
        ("Agent", "hello there\nat 10:30 see http://a.b\n\nso"),
        ("Dr. Wu", "yes"),
    ]
    assert presets_of(doc) == ["hello", "so"]
    assert read("a.txt", text).text == text


def test_tokenized_input(read):
    assert [token.text for token in read("a.txt", "don't  e-mail me.", tokenized=True)] == [
        "don't",
        " ",
        "e-mail",
        "me.",
    ]


def test_breaks_bind_the_parser(read, segparser):
    assert 1 not in starts_of(segparser("Nora bought a kettle"))
    assert 2 in starts_of(segparser(read("a.txt", "Nora\n\nbought a kettle")))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.vtt", "hello", "line 1: .*WEBVTT"),
        ("a.vtt", VTT.replace("00:05.000", "00:05"), "line 9: .*not a cue"),
        ("a.vtt", VTT.replace("00:05.000 -->", "00:05.000 ->"), "line 9: .*no well-formed cue"),
        ("a.json", '{\n"segments": [}', "line 2: not JSON"),
        ("a.json", '{"rows": [1]}', 'has no "segments"'),
        ("a.json", '{"words": [{"word": "a", "start": "0", "end": 1}]}', "item 1 .* not numbers"),
    ],
)
def test_errors_name_the_cause(read, name, text, message):
    with pytest.raises(FormatError, match=message):
        read(name, text)


def test_decomposed_accents_and_no_break_spaces(read):
    doc = read("a.txt", "Zoe\u0308:\xa0cafe\u0301-bar", speaker_lines=True)
    assert turns_of(doc) == [("Zoë", "café-bar")]
    assert len(doc) == 3
