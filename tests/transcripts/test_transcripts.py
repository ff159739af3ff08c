import json

import pytest
import spacy

from spacy_structpred.doc.clusters import get_clusters
from spacy_structpred.formats import FormatError, read_docs, write_docs
from tests.support.helpers import SAMPLES, starts_of, structpred
from tests.support.transcripts import presets_of, srt, times_of, turns_of, vtt

VTT, SRT = ((SAMPLES / name).read_text("utf-8") for name in ("talk.vtt", "talk.srt"))
ROLLING = [
    "so we",
    "so we",
    "so we\npacked<00:02.500><c> the</c> van",
    "packed the van",
    "packed the van\nthe end",
]
WORDS = [{"word": " Hi,", "start": 0.5, "end": 1}, {"word": " Bo", "start": 3, "end": 3.5}]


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
    assert doc[2:3]._.time_range == (1, 3)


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
        ("a.srt", SRT.replace("\n2\n", "\ntwo\n"), "line 6: .*lacks its number"),
        ("a.json", '{\n"segments": [}', "line 2: not JSON"),
        ("a.json", '{"rows": [1]}', 'has no "segments"'),
        (
            "a.json",
            '{"words": [{"word": "a", "start": "soon", "end": 1}]}',
            "item 1 .* not numbers",
        ),
    ],
)
def test_errors_name_the_cause(read, name, text, message):
    with pytest.raises(FormatError, match=message):
        read(name, text)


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


def test_overlapping_cues_make_no_silence(read):
    text = vtt(("long story", 0, 9), ("right", 1, 2), ("short", 9, 9.3), ("next", 10.3, 11))
    assert presets_of(read("a.vtt", text, pause=1)) == ["long", "next"]


def test_only_a_line_of_a_transcript_is_a_sound(read):
    cues = "we (all) sang", "(door\nslams)", "and", "[ __ ]", "left\n- [sighs]", "then"
    assert presets_of(read("a.srt", srt(*cues))) == ["we", "(", "and", "-", "then"]
    assert times_of(read("a.srt", srt("we\nsang\n[Music]"))) == [
        ("we sang", 0, 1),
        ("[Music]", 0, 1),
    ]
    assert presets_of(read("a.txt", "(He left. She stayed.)"))[1:] == []
    assert read("a.txt", "(He left.)")[1].is_sent_start is None


def test_a_sound_is_a_sentence_and_no_mention(read, tmp_path):
    nlp = spacy.load("spacy_structpred", config={"components.latent_coref.keep_singletons": True})
    sounds = ["[Music]", "(Nora laughs. She claps)", "[Applause]"]
    speech = ["the band played for Nora", "it was loud and the", "crowd loved it"]
    (tmp_path / "a.srt").write_text(srt(*(cue for pair in zip(speech, sounds) for cue in pair)))
    (doc,) = nlp.pipe(read_docs(tmp_path / "a.srt", nlp))
    write_docs([doc], tmp_path / "a.spacy")
    for each in (doc, *nlp.pipe(read_docs(tmp_path / "a.spacy", nlp))):
        found = [sentence for sentence in each.sents if sentence.text[0] in "[("]
        assert [sentence.text for sentence in found] == sounds
        mentioned = {token.i for cluster in get_clusters(each) for m in cluster for token in m}
        assert mentioned
        assert mentioned.isdisjoint(token.i for sentence in found for token in sentence)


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


def test_captions_on_standard_input(tmp_path, blank):
    blank.to_disk(tmp_path)
    command = "annotate", "--model", tmp_path
    assert "--input-format srt" in structpred(*command, stdin=SRT, status=1).stderr
    assert structpred(*command, "--input-format", "srt", stdin=SRT).stdout == "No.\nNo.\n"
    assert "-->" in structpred(*command, "--input-format", "text", stdin=SRT).stdout


def test_ctm(read):
    doc = read("a.ctm", (SAMPLES / "talk.ctm").read_bytes())
    assert turns_of(doc) == [("A", "tea please"), ("B", "voilà"), ("A", "thanks")]
    assert times_of(doc)[1:3] == [("please", 0.75, 1), ("voilà", 2, 2.5)]
    with pytest.raises(FormatError, match=r"line 2: .* is not a recording, a channel"):
        read("a.ctm", "r 1 0.1 0.2 we\nr 1 0.3 left\n")


def test_a_ctm_file_has_a_doc_for_each_recording(blank, tmp_path):
    rows = ["* * <ALT_BEGIN>", "0 .5 um", "* * <ALT>", "0 .5 uh", "* * <ALT_END>", "1 1 hi -2.5"]
    text = "".join(f"one 1 {row}\n" for row in rows) + "two 1 0 1 bye NA lex Bo\n"
    (tmp_path / "a.ctm").write_text(text)
    docs = read_docs(tmp_path / "a.ctm", blank)
    assert [(doc.user_data["doc_id"], doc.text, turns_of(doc)) for doc in docs] == [
        ("one", "um hi ", []),
        ("two", "bye ", [("Bo", "bye")]),
    ]
