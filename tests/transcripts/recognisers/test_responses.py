import json
import random

import pytest

from spacy_structpred.doc.keys import DOC_ID
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.formats import FormatError, read_docs
from spacy_structpred.transcripts.recognisers.detection import is_evident_transcript
from tests.support.helpers import SAMPLES
from tests.support.transcripts import presets_of, times_of, turns_of

MAKERS = sorted((SAMPLES / "recognisers").glob("*.json"))
# Two channels. The second answers in a pause, and then talks over the first.
CHANNELS = [
    [("are", 0, 0.25), ("you", 0.25, 0.5), ("well", 1.25, 1.5), ("then", 1.5, 2), ("go", 2, 2.5)],
    [("yes", 0.75, 1), ("mhm", 2, 2.25)],
]


@pytest.fixture
def load(read):
    return lambda value, **options: read("a.json", json.dumps(value), **options)


def words(*texts, key="word"):
    return [{key: text, "start": i, "end": i + 1} for i, text in enumerate(texts)]


@pytest.mark.parametrize("path", MAKERS, ids=lambda path: path.stem)
def test_words_times_and_speakers(read, path):
    doc = read("a.json", path.read_bytes())
    assert times_of(doc) == [("Tea?", 0.5, 1), ("Yes,", 2, 2.25), ("please.", 2.25, 3)]
    assert [text for _, text in turns_of(doc)] == ["Tea?", "Yes, please."]


@pytest.mark.parametrize("has_text", [True, False])
def test_the_parts_of_a_word_are_joined(load, has_text):
    parts = [" A", " 2", ".5", "%", " mark", "-up", "."]
    doc = load(
        {"segments": [{"words": words(*parts)} | ({"text": "".join(parts)} if has_text else {})]}
    )
    assert times_of(doc) == [("A", 0, 1), ("2.5%", 1, 4), ("mark-up.", 4, 7)]


@pytest.mark.parametrize("text", [{"text": "今日は晴れ。"}, {}])
def test_a_script_without_blanks(load, text):
    doc = load({"words": words("今日", "は", "晴れ", "。")} | text)
    assert doc.text == "今日は晴れ。 "
    assert times_of(doc) == [("今日", 0, 1), ("は", 1, 2), ("晴れ。", 2, 4)]


def test_the_text_has_the_marks_and_the_words_have_the_times(load):
    segments = [
        {"text": ' "Well - it\'s $5," she said.'},
        {"text": " (soft music)"},
        {"text": " Go."},
    ]
    spoken = words("well", "um", "it's", "five", "she", "said", "soft", "music", "go")
    doc = load({"segments": segments, "words": spoken})
    assert times_of(doc)[:5] == [
        *[('"Well', 0, 1), ("-", 1, 1), ("it's", 2, 3)],
        *[('$5,"', 3, 4), ("she", 4, 5)],
    ]
    assert presets_of(doc) == ['"', "(", "Go"]


def test_words_find_their_place_again_after_any_difference(load):
    rng = random.Random(0)
    said = [f"w{rng.randrange(10**6)}x" for _ in range(600)]
    kept = [word for i, word in enumerate(words(*said)) if rng.random() < 0.9 and not 90 < i < 190]
    doc = load({"text": ", ".join(said), "words": kept})
    assert doc.text == ", ".join(said) + " "
    assert [start for _, start, _ in times_of(doc)][:590] == pytest.approx(range(590))


def test_a_rewritten_segment_keeps_its_new_text(load):
    segment = {"text": "Guten Morgen", "start": 0, "end": 2, "words": words("good", "morning")}
    assert times_of(load({"segments": [segment]})) == [("Guten Morgen", 0, 2)]


def test_numbers_that_a_program_saved_as_floats(load):
    spoken = [{"text": "hi", "start": 250.0, "end": 500.0, "speaker": 1.0}]
    doc = load({"status": "completed", "words": spoken})
    assert (times_of(doc), turns_of(doc)) == ([("hi", 0.25, 0.5)], [("1", "hi")])


def test_an_untimed_word_is_no_silence(load):
    first = [{"word": "10"}, {"word": "to", "start": 2, "end": 3}, {"word": "20"}, {"word": "30"}]
    segments = [
        {"start": 1, "end": 7, "text": "10 to 20 30", "words": first},
        {"start": 9, "end": 10, "text": "40", "words": [{"word": "40"}]},
    ]
    doc = load({"segments": segments}, pause=1)
    assert times_of(doc) == [("10", 1, 2), ("to", 2, 3), ("20", 3, 5), ("30", 5, 7), ("40", 9, 10)]
    assert presets_of(doc) == ["10", "40"]


@pytest.mark.parametrize(
    "value",
    [
        {
            "text": " we left",
            "chunks": [
                {"text": " we", "timestamp": [0, None]},
                {"text": " left", "timestamp": [0.6, None]},
            ],
        },
        [
            {"text": "we", "start": 0, "duration": 0.6},
            {"text": "left", "start": 0.6, "duration": 0.4},
        ],
        [
            {"text": "we", "start": 0, "end": 600, "confidence": 1},
            {"text": "left", "start": 600, "end": 1000, "confidence": 1},
        ],
        {
            "events": [
                {
                    "tStartMs": 0,
                    "dDurationMs": 1000,
                    "segs": [{"utf8": "we"}, {"utf8": " left", "tOffsetMs": 600}],
                }
            ]
        },
        {
            "alternatives": [
                {
                    "result": [
                        {"word": "we", "start": 0, "end": 0.6},
                        {"word": "left", "start": 0.6, "end": 1},
                    ]
                },
                {"text": "he left"},
            ]
        },
        {
            "monologues": [
                {
                    "speaker": {"id": "unknown"},
                    "terms": [
                        {"text": "we", "start": 0, "end": 0.6},
                        {"text": "left", "start": 0.6, "end": 1},
                    ],
                }
            ]
        },
        {
            "transcription": [
                {"text": text, "offsets": {"from": start, "to": end}}
                for text, start, end in [
                    ("", 0, 0),
                    (" we", 0, 600),
                    (" le", 600, 800),
                    ("ft", 800, 1000),
                ]
            ]
        },
        {
            "results": [
                {"alternatives": [{"transcript": text}], "resultEndTime": end}
                for text, end in [("we", "0.600s"), (" left", "1s")]
            ]
        },
        {
            "results": [
                {
                    "alternatives": [
                        {
                            "words": [
                                {"word": "we", "end_time": {"nanos": 600000000}, "speaker_tag": 0},
                                {
                                    "word": "left",
                                    "start_time": "0.6s",
                                    "end_time": {"seconds": "1"},
                                },
                            ]
                        }
                    ]
                }
            ]
        },
        [
            {
                "type": "Results",
                "is_final": is_final,
                "channel": {
                    "alternatives": [{"words": [{"word": word, "start": start, "end": end}]}]
                },
            }
            for word, start, end, is_final in [
                ("he", 0, 0.5, False),
                ("we", 0, 0.6, True),
                ("left", 0.6, 1, True),
            ]
        ],
    ],
    ids=[
        *("hugging-face", "youtube-api", "assemblyai", "json3", "vosk", "vosk-cli"),
        *("whisper-cpp", "google-results", "google-client", "deepgram-stream"),
    ],
)
def test_other_ways_to_give_times(load, value):
    doc = load(value)
    assert (times_of(doc), turns_of(doc)) == ([("we", 0, 0.6), ("left", 0.6, 1)], [])


def test_whole_seconds_are_not_milliseconds(load):
    doc = load({"status": "completed", "words": words("we", "left", key="text")})
    assert doc[:]._.time_range == (0, 2)


def amazon_channels():
    def item(word, start, end):
        return {"start_time": str(start), "end_time": str(end), "alternatives": [{"content": word}]}

    channels = [
        {"channel_label": str(number), "items": [item(*word) for word in own]}
        for number, own in enumerate(CHANNELS, start=1)
    ]
    return {"results": {"transcripts": [], "channel_labels": {"channels": channels}}}


def google_channels():
    def best(own):
        return {"words": [{"word": w, "startTime": f"{s}s", "endTime": f"{e}s"} for w, s, e in own]}

    numbered = enumerate(CHANNELS, start=1)
    return {"results": [{"channelTag": n, "alternatives": [best(own)]} for n, own in numbered]}


def deepgram_utterances():
    def timed(own):
        return [{"word": word, "start": start, "end": end} for word, start, end in own]

    numbered = enumerate(CHANNELS, start=1)
    return {"results": {"utterances": [{"channel": n, "words": timed(own)} for n, own in numbered]}}


def assemblyai_channels():
    spoken = [
        {"text": word, "start": int(start * 1000), "end": int(end * 1000), "channel": str(number)}
        for number, own in enumerate(CHANNELS, start=1)
        for word, start, end in own
    ]
    return {"status": "completed", "words": sorted(spoken, key=lambda word: word["start"])}


@pytest.mark.parametrize(
    "make", [amazon_channels, google_channels, deepgram_utterances, assemblyai_channels]
)
def test_channels_take_turns(load, make):
    turns = [("1", "are you"), ("2", "yes"), ("1", "well then go"), ("2", "mhm")]
    assert turns_of(load(make())) == turns


def test_each_channel_may_number_its_own_speakers(load):
    spoken = [{"word": "hi", "start": i, "end": i + 1, "speaker": 0} for i in (3, 1)]
    doc = load({"results": {"channels": [{"alternatives": [{"words": [w]}]} for w in spoken]}})
    assert turns_of(doc) == [("1-0", "hi"), ("0-0", "hi")]


@pytest.mark.parametrize(
    "value",
    [
        [],
        {},
        {"text": "", "segments": []},
        {"segments": [], "word_segments": []},
        {"text": "", "chunks": []},
        {"alternatives": [{"text": ""}]},
        {"monologues": [], "text": []},
        {"transcription": []},
        {"status": "completed", "text": "", "words": [], "utterances": None},
        {"results": {"transcripts": [{"transcript": ""}], "items": []}},
        {"totalBilledTime": "3s"},
        {"results": [{"alternatives": [{}], "resultEndTime": "3s"}]},
        {"results": {"channels": [{"alternatives": [{"transcript": "", "words": []}]}]}},
    ],
    ids=json.dumps,
)
def test_silence_is_an_empty_doc(load, value):
    assert load(value).text == ""


@pytest.mark.parametrize(
    "value",
    [
        {"recognizedPhrases": [{"nBest": []}]},
        {"results": [{"name": "x"}]},
        {"results": {"rows": 3}},
        {"response": {}},
        [{"text": "hi", "offset": 500, "duration": 900}],
        {"segments": [{"content": "hi"}]},
        [1, 2],
        "hello",
    ],
    ids=json.dumps,
)
def test_an_unknown_shape_is_refused_with_the_known_ones(load, value):
    with pytest.raises(FormatError, match=r"Whisper.*Vosk.*Amazon.*Deepgram"):
        load(value)


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ({"status": "processing", "text": None, "words": None}, "status is 'processing'"),
        ({"error": {"message": "no audio"}}, "the error 'no audio'"),
        ({"results": {uri: {"error": {"message": "no"}} for uri in ("gs://a", "gs://b")}}, "'no'"),
        ({"results": {"gs://a": {"uri": "gs://out"}}}, "it is in 'gs://out'"),
    ],
)
def test_an_answer_without_one_transcript(load, value, message):
    with pytest.raises(FormatError, match=message):
        load(value)


@pytest.mark.parametrize("is_in_operation", [False, True])
def test_a_batch_of_google_gives_a_doc_for_each_recording(blank, tmp_path, is_in_operation):
    def result(text):
        results = [{"alternatives": [{"transcript": text}], "resultEndOffset": "2s"}]
        return {"inlineResult": {"transcript": {"results": results}}}

    failure = {"error": {"code": 3, "message": "no audio"}}
    batch = {"results": {"a.wav": result("tea"), "b.wav": failure, "c.wav": result("milk")}}
    path, errors = tmp_path / "a.json", []
    path.write_text(json.dumps({"done": True, "response": batch} if is_in_operation else batch))
    docs = read_docs(path, blank, on_error=errors.append)
    assert [(doc.user_data[DOC_ID], times_of(doc)) for doc in docs] == [
        ("a.wav", [("tea", 0, 2)]),
        ("c.wav", [("milk", 0, 2)]),
    ]
    assert [error.cause for error in errors] == [
        "in the recording 'b.wav', it has no transcript, but the error 'no audio'"
    ]


@pytest.mark.parametrize("path", MAKERS, ids=lambda path: path.stem)
def test_any_wrong_value_is_read_or_refused(load, path):
    def damaged(value):
        """Copies in which one value is of another type."""
        yield rng.choice([None, "x", 7, [], [7], {}, {"a": 1}, True, 1e999, 10**400])
        if isinstance(value, dict):
            yield from (value | {key: other} for key in value for other in damaged(value[key]))
        elif isinstance(value, list) and value:
            yield from ([other, *value[1:]] for other in damaged(value[0]))

    rng, n_refused = random.Random(0), 0
    for value in damaged(json.loads(path.read_bytes())):
        try:
            assert all(start <= end for _, start, end in times_of(load(value)))
        except FormatError:
            n_refused += 1
    assert n_refused


@pytest.mark.parametrize(
    ("value", "is_evident"),
    [
        ({"text": 'a "}, [b', "segments": words(*"ab" * 50, key="text")}, True),
        ({"transcription": [{"offsets": {"from": 0, "to": 9}, "text": "a"}] * 50}, True),
        ({"reviews": [{"text": "Good.", "stars": 5}] * 99}, False),
    ],
)
def test_a_long_indented_file_is_known_by_its_start(tmp_path, value, is_evident):
    (path := tmp_path / "a.json").write_text(json.dumps(value, indent=1))
    assert is_evident_transcript(path, ReadOptions()) == is_evident


def test_empty_responses_are_skipped(load):
    response = {"results": [{"alternatives": [{"transcript": "tea"}], "resultEndTime": "2s"}]}
    assert times_of(load([{}, [], response, {}])) == [("tea", 0, 2)]


@pytest.mark.parametrize(
    ("name", "old"), [("google.json", "b.wav"), ("nemo.jsonl", "b.wav"), ("nemo.jsonl", "offset")]
)
def test_half_a_character_in_a_name_costs_only_its_recording(blank, tmp_path, name, old):
    text = (SAMPLES / "batches" / name).read_text("utf-8")
    (tmp_path / name).write_text(text.replace(old, r"\ud800", 1))
    errors = []
    assert list(read_docs(tmp_path / name, blank, on_error=errors.append))
    assert ["surrogate" in error.cause for error in errors] == [True]


def test_an_infinite_offset_gives_no_times(read):
    line = '{"audio_filepath": "a.wav", "offset": 1e999, "duration": 2, "pred_text": "we left"}'
    assert times_of(read("a.jsonl", line)) == []
