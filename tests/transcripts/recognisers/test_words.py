"""Blanks, markers, speakers and the order of times, in the files of any recogniser."""

import json

import pytest

from spacy_structpred.formats import FormatError
from spacy_structpred.transcripts.recognisers import json_text
from spacy_structpred.transcripts.recognisers.detection import is_recognisers_line, is_transcript
from tests.support.transcripts import presets_of, times_of, turns_of


@pytest.fixture
def load(read):
    return lambda value, **options: read("a.json", json.dumps(value), **options)


def timed(*texts, key="text"):
    return [{key: text, "start": i, "end": i + 1} for i, text in enumerate(texts)]


def whisper_cpp(*texts):
    spans = ({"from": 1000 * i, "to": 1000 * (i + 1)} for i in range(len(texts)))
    return [{"text": text, "offsets": span} for text, span in zip(texts, spans)]


def amazon(*texts):
    def item(i, text):
        kind = "pronunciation" if text.isalnum() else "punctuation"
        return {
            "type": kind,
            "start_time": i,
            "end_time": i + 1,
            "alternatives": [{"content": text}],
        }

    return {"results": {"items": [item(*each) for each in enumerate(texts)]}}


def ctm(*texts, start=0):
    return "".join(f"r 1 {start + i} 1 {text}\n" for i, text in enumerate(texts))


@pytest.mark.parametrize(
    ("parts", "text"),
    [
        (["火车", "八点", "出发"], "火车八点出发"),
        (["駅", "まで", "5", "分", "の", "Hotel", "です"], "駅まで5分のHotelです"),
        (["รถไฟ", "ออก", "แล้ว"], "รถไฟออกแล้ว"),
        (["기차가", "8", "시에", "떠난다"], "기차가 8 시에 떠난다"),
    ],
)
def test_blanks_only_in_scripts_that_have_them(load, read, parts, text):
    stamps = [[part, i, i + 1] for i, part in enumerate(parts)]
    shapes = [
        {"segments": timed(*parts)},
        {"words": timed(*parts, key="word")},
        {"text": " ".join(parts), "result": timed(*parts, key="word")},
        {"transcription": whisper_cpp(*parts)},
        {"results": [{"alternatives": [{"transcript": part}]} for part in parts]},
        {"results": [{"alternatives": [{"transcript": " ".join(parts), "timestamps": stamps}]}]},
        {"monologues": [{"elements": timed(*parts, key="value")}]},
        amazon(*parts),
    ]
    texts = [doc.text for doc in (*map(load, shapes), read("a.ctm", ctm(*parts)))]
    assert texts == [f"{text} "] * len(texts)


def test_the_blank_between_thai_phrases_stays(load):
    assert load(timed("รถไฟออก", "แล้ว", " ไปกัน")).text == "รถไฟออกแล้ว ไปกัน "


def test_a_word_that_is_cut_between_segments(load):
    texts = [" We saw Trond", "heim at 2.", "5 knots", ".", "Then it", "[rain]"]
    server = {"text": "\n".join(texts), "segments": timed(*texts)}
    for doc in map(load, [{"transcription": whisper_cpp(*texts)}, server]):
        assert doc.text == "We saw Trondheim at 2.5 knots. Then it [rain] "
        assert doc[2].text == "Trondheim"


def test_a_segment_that_lost_its_blank_in_an_editor(load):
    doc = load({"text": " We saw the town", "segments": timed(" We saw", "the city")})
    assert doc.text == "We saw the city "


def test_a_character_that_is_cut_between_tokens_or_segments(read):
    def file(segments, encoding="utf-8"):
        text = json.dumps({"transcription": segments}, ensure_ascii=False)
        return text.encode(encoding, "surrogateescape")

    halves = ["\udce5\udcb1", "\udcb1", "へ"]
    segments = whisper_cpp(*halves)
    whole = [whisper_cpp("山へ")[0] | {"tokens": segments}]
    for doc in (read("a.json", file(each)) for each in (segments, whole)):
        assert times_of(doc) == [("山", 0, 2), ("へ", 2, 3)]
    with pytest.raises(FormatError, match="line 1: this is not UTF-8"):
        read("a.json", file(whisper_cpp(" un café"), "cp1252"))


@pytest.mark.parametrize("texts", [[" Tea", "", " no"], [" Is it tea", "", " no it is not"]])
def test_a_change_of_speaker_without_a_name(load, texts):
    segments = whisper_cpp(*texts)
    segments[0]["speaker_turn_next"] = True
    assert turns_of(load({"transcription": segments})) == [("", t.strip()) for t in texts[::2]]


def test_marks_of_a_change_in_the_text(load):
    assert turns_of(load(timed(">> Is it tea?", ">> It is."))) == [
        ("", "Is it tea?"),
        ("", "It is."),
    ]


def test_speakers_in_a_list_beside_the_chunks(load):
    chunks = [{"text": " Tea?", "timestamp": [0, 1]}, {"text": " Yes.", "timestamp": [1, None]}]
    turns = [chunk | {"speaker": name} for chunk, name in zip(chunks, "AB")]
    doc = load({"speakers": turns, "chunks": chunks, "text": " Tea? Yes."})
    assert turns_of(doc) == [("A", "Tea?"), ("B", "Yes.")]


def test_a_rewritten_segment_keeps_the_speaker_of_its_words(load):
    words = [word | {"speaker": "A"} for word in timed("good", "day", key="word")]
    doc = load({"segments": [{"text": "Guten Morgen", "start": 0, "end": 2, "words": words}]})
    assert turns_of(doc) == [("A", "Guten Morgen")]


def test_marks_attach_as_the_file_says(load):
    sides = {"-": "both", "&": "none", "«": "next", "»": "previous"}
    items = amazon("a", "long", "-", "lost", "«", "salt", "&", "tar", "»")["results"]["items"]
    for item in items:
        side = sides.get(item["alternatives"][0]["content"])
        item |= {"attaches_to": side} if side else {"type": "word"}
    doc = load({"results": items})
    assert (doc.text, times_of(doc)[1]) == ("a long-lost «salt & tar» ", ("long-lost", 1, 4))


def test_timed_parts_of_words(load):
    sentence = {
        "text": " Go north.",
        "start": 0,
        "end": 4,
        "tokens": timed(" Go", " nor", "th", "."),
    }
    assert times_of(load({"sentences": [sentence]})) == [("Go", 0, 1), ("north.", 1, 4)]


def test_the_responses_in_a_job(load):
    result = {"final": True, "alternatives": [{"transcript": "go", "timestamps": [["go", 1, 2]]}]}
    doc = load({"status": "completed", "results": [{"results": [result]}]})
    assert times_of(doc) == [("go", 1, 2)]


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ({"error": {"code": 3, "message": "too loud"}}, "the error 'too loud'"),
        ({"cloudStorageResult": {"uri": "gs://b/c.json"}}, "it is in 'gs://b/c.json'"),
    ],
)
def test_a_batch_without_its_transcript(load, file, message):
    with pytest.raises(FormatError, match=message):
        load({"results": {"gs://b/c.wav": file | {"metadata": {"totalBilledDuration": "1s"}}}})


@pytest.mark.parametrize("times", [("61.5", "62"), (" 61.5s", "62s"), ("01:01,500", "0:01:02")])
def test_times_in_quotes(load, times):
    assert times_of(load([{"text": "go", "start": times[0], "end": times[1]}])) == [
        ("go", 61.5, 62)
    ]


def test_a_segment_without_an_end_lasts_until_the_next(load):
    doc = load({"segments": [{"text": "go on", "start": 1}, {"text": "now", "start": 3, "end": 4}]})
    assert times_of(doc) == [("go on", 1, 3), ("now", 3, 4)]


@pytest.mark.parametrize(
    ("heard", "text"),
    [
        ("%HESITATION we %HESITATION left", "we left"),
        ("We saw <unk>. It ran.", "We saw. It ran."),
        ("Well, [unk], go, <UNK>!", "Well, go!"),
        ("Go. <unk>. <unk>, now", "Go. now"),
        ('Say "<unk> it <unk>" or (<unk>).', 'Say "it" or.'),
        ("a 5% rise <b or> [laughter]", "a 5% rise <b or> [laughter]"),
    ],
)
def test_markers_are_left_out_but_not_their_marks(load, read, heard, text):
    words = timed(*heard.split(), key="word")
    docs = [*map(load, [timed(heard), words]), load({"text": heard, "words": words})]
    for doc in (*docs, read("a.ctm", ctm(*heard.split()))):
        assert doc.text == f"{text} "


def test_no_word_gets_the_time_of_a_marker(load):
    doc = load(timed("we", "<unk>.", "Go", key="word"))
    assert times_of(doc) == [("we.", 0, 1), ("Go", 2, 3)]


@pytest.mark.parametrize(
    ("said", "n_turns"),
    [
        ("We took *the night train.", 1),
        ("We went to *Bergen by train.", 1),
        ("It was the *right train.", 1),
        ("Fine. *We took the train.", 1),
        ("We took the *train. It was late.", 1),
        ("we took *the night train", 1),
        ("Was it late? *Very. I thought so.", 3),
        ("We went to *Bergen. Yes, there.", 3),
        ("We took the, *Really, the night train.", 3),
        ("We took *mhm the night train.", 3),
        ("was it late *no I thought so", 3),
        ("We took _ *ferry _ the night train.", 3),
        ("We took *the *night train.", 3),
    ],
)
def test_a_lone_word_of_another_speaker(load, said, n_turns):
    """A star marks the other speaker, and an underscore a pause."""
    words = [
        word | {"word": word["word"].lstrip("*"), "speaker": "AB"[word["word"][0] == "*"]}
        for word in timed(*said.split(), key="word")
        if word["word"] != "_"
    ]
    assert len(turns_of(load({"segments": [{"words": words}]}))) == n_turns


def test_segments_are_sorted_and_keep_their_times(load):
    first, second, third = timed("We left.", "It rained.", "We slept.")
    assert load([second, third, first]).text == "We left. It rained. We slept. "
    aside = {"text": "Not so.", "start": 0.25, "end": 0.5}
    assert times_of(load([first, aside]))[:2] == [("We left.", 0, 1), ("Not so.", 0.25, 0.5)]


def test_one_wrong_time_moves_no_word(load):
    words = timed(*"we took the night train all the way north".split(), key="word")
    words[6] |= {"start": 0, "end": 1}
    for value in words, {"segments": [{"words": words[:3]}, {"words": words[3:]}]}:
        assert load(value).text == "we took the night train all the way north "


def test_times_that_start_again(load, read):
    said = "we took the night train all the way north".split()
    for value in timed(*["We left."] * 4) * 2, timed(*said, key="word") * 2:
        with pytest.raises(FormatError, match="times start again at 00:00:00"):
            load(value)
    with pytest.raises(FormatError, match="recording 'r', the times start again"):
        read("a.ctm", ctm(*said) * 2)
    assert read("a.ctm", ctm("at", "dawn", start=9) + ctm("we", "left")).text == "we left at dawn "


@pytest.mark.parametrize("name", ["a.json", "a.ctm"])
def test_the_limit_counts_only_text(read, name):
    file = ctm("we", "left") if name == "a.ctm" else json.dumps(timed("we", "left"), indent=8)
    assert read(name, file, max_length=8).text == "we left "
    with pytest.raises(FormatError, match="limit of 6 characters"):
        read(name, file, max_length=6)


@pytest.mark.parametrize("filler", ["{},", "0,", "\n", " " * 80])
def test_a_costly_file_is_refused_before_it_is_parsed(read, monkeypatch, filler):
    monkeypatch.setattr(json_text, "MAX_LENGTH", 0)
    with pytest.raises(FormatError, match="limit of 100 characters"):
        read("a.json", '{"segments": [' + filler * 200 + "never closed", max_length=100)


@pytest.mark.parametrize(
    ("first", "is_ours"),
    [
        ({"text": "Go."}, True),
        ({"status": "error", "error": "no audio"}, True),
        ([{"text": "Go.", "start": 1, "end": 2}], True),
        ([{"text": "Go.", "start": "1.5", "end": "2", "scene": 4}], True),
        ([{"text": "Go.", "words": timed("Go")}], True),
        ([{"text": "Go.", "start": 0, "end": 2, "scene": 4}], True),
        ([{"word": "10"}], True),
        ([{"text": "Go.", "start": 0, "end": 3, "page": 4}], False),
        ({"text": "Go.", "stars": 5}, False),
        ([{"text": "Go."}], False),
        ([{"text": "Go.", "start": 1999, "end": 2004, "author": "Bo"}], False),
        ([{"text": "Go.", "start": 1.7e9, "end": 1.8e9}], False),
        ([{"text": "Go.", "start": "2020-01-02", "end": "2020-01-03"}], False),
        ([{"text": "Go.", "sentences": [{"text": "Go."}]}], False),
        ([{"text": "Go.", "type": "final", "results": []}], False),
        ([{"body": "Go.", "status": "failed", "error": "lost"}], False),
    ],
    ids=json.dumps,
)
def test_a_transcript_is_told_from_records(first, is_ours):
    assert is_transcript(first) == is_ours


def test_lines_of_records_may_have_times():
    assert not is_recognisers_line({"text": "Go.", "start": 0.5, "end": 1.5, "final": True})
    assert not is_recognisers_line({"text": "Go.", "partial": "ontonotes"})
    assert not is_recognisers_line({"text": "Go.", "pred_text": "No."})
    assert is_recognisers_line({"partial": "go"})
    assert is_recognisers_line({"audio_filepath": "a.wav", "text": "Go.", "pred_text": "No."})


WHISPER_WORDS = [{"word": " Hi,", "start": 0.5, "end": 1}, {"word": " Bo", "start": 3, "end": 3.5}]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(
            {"text": " Hi, Bo", "segments": [{"text": " Hi, Bo", "words": WHISPER_WORDS}]}, indent=1
        ),
        json.dumps({"segments": [{"words": WHISPER_WORDS}], "word_segments": WHISPER_WORDS}),
        json.dumps({"text": "Hi, Bo", "words": WHISPER_WORDS}),
        "\n".join(
            [
                '{"partial": "Hi"}',
                *(json.dumps({"result": [w], "text": "x"}) for w in WHISPER_WORDS),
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
        {
            "speaker": "S0",
            "words": [WHISPER_WORDS[0], {"word": "42"}, WHISPER_WORDS[1] | {"speaker": "S1"}],
        }
    ]
    doc = read("a.json", json.dumps({"segments": segments}))
    assert turns_of(doc) == [("S0", "Hi, 42"), ("S1", "Bo")]
    assert doc[2:3]._.time_range == (1, 3)
