import json
from pathlib import Path

import pytest

from spacy_structpred.files.options import ReadOptions
from spacy_structpred.formats import FormatError, read_docs
from spacy_structpred.transcripts.live.messages import messages_in
from tests.support.transcripts import times_of, turns_of

TIMES = [("we", 0, 0.5), ("left", 0.5, 1), ("at", 2, 2.5), ("dawn", 2.5, 3)]
# What was heard so far, and whether that is final.
GUESSES = [
    ([("he", 0, 0.5)], False),
    (TIMES[:2], True),
    ([("add", 2, 2.5)], False),
    (TIMES[2:], True),
    ([("and", 4, 4.5)], False),
]


def text_of(words):
    return " ".join(word for word, _, _ in words)


def google(words, is_final):
    timed = [{"word": w, "startTime": f"{s}s", "endTime": f"{e}s"} for w, s, e in words]
    result = {"alternatives": [{"transcript": text_of(words), "words": timed}]}
    return {"results": [result | ({"isFinal": True} if is_final else {"stability": 0.5})]}


def ibm(words, is_final):
    best = {"transcript": text_of(words), "timestamps": words}
    return {"result_index": 0, "results": [{"alternatives": [best], "final": is_final}]}


def in_milliseconds(words):
    return [{"text": w, "start": int(s * 1000), "end": int(e * 1000)} for w, s, e in words]


def assemblyai(words, is_final):
    turn = {"type": "Turn", "turn_order": int(words[0][1]), "end_of_turn": is_final}
    return turn | {"transcript": text_of(words), "words": in_milliseconds(words)}


def assemblyai_v2(words, is_final):
    kind = "FinalTranscript" if is_final else "PartialTranscript"
    return {"message_type": kind, "text": text_of(words), "words": in_milliseconds(words)}


def speechmatics(words, is_final):
    items = [
        {"type": "word", "start_time": s, "end_time": e, "alternatives": [{"content": w}]}
        for w, s, e in words
    ]
    return {"message": "AddTranscript" if is_final else "AddPartialTranscript", "results": items}


def amazon(words, is_final):
    items = [{"Content": w, "StartTime": s, "EndTime": e} for w, s, e in words]
    result = {"IsPartial": not is_final, "Alternatives": [{"Items": items}]}
    return {"Transcript": {"Results": [result]}}


def plain(words):
    return [{"word": word, "start": start, "end": end, "conf": 1} for word, start, end in words]


def deepgram(words, is_final):
    best = {"transcript": text_of(words), "words": plain(words)}
    return {"type": "Results", "is_final": is_final, "channel": {"alternatives": [best]}}


def flux(words, is_final):
    event = "EndOfTurn" if is_final else "EagerEndOfTurn"
    return {"type": "TurnInfo", "event": event, "transcript": text_of(words), "words": plain(words)}


def rev(words, is_final):
    elements = [{"type": "text", "value": w, "ts": s, "end_ts": e} for w, s, e in words]
    return {"type": "final" if is_final else "partial", "elements": elements}


def vosk(words, is_final):
    text = text_of(words)
    return {"result": plain(words), "text": text} if is_final else {"partial": text}


# Each with a message that opens its stream, and one that reports an error.
STREAMS = {
    google: ({"speechEventType": "SPEECH_ACTIVITY_BEGIN"}, {"error": {"message": "no credit"}}),
    ibm: ({"state": "listening"}, {"error": "no credit"}),
    assemblyai: ({"type": "Begin", "expires_at": 9}, {"type": "Error", "error": "no credit"}),
    assemblyai_v2: ({"message_type": "SessionBegins"}, {"error": "no credit"}),
    speechmatics: ({"message": "RecognitionStarted"}, {"message": "Error", "reason": "no credit"}),
    amazon: ({"Transcript": {"Results": []}}, {"BadRequestException": {"Message": "no credit"}}),
    deepgram: (
        {"type": "SpeechStarted", "channel": [0, 1]},
        {"type": "Error", "description": "no credit"},
    ),
    flux: ({"type": "Connected", "request_id": "r"}, {"type": "Error", "description": "no credit"}),
    rev: ({"type": "connected", "id": "s"}, {"error": "no credit"}),
    vosk: ({"partial": ""}, {"error": "no credit"}),
}
every_maker = pytest.mark.parametrize("maker", STREAMS, ids=lambda maker: maker.__name__)


def log(*messages):
    return "\n".join(map(json.dumps, messages))


@every_maker
@pytest.mark.parametrize("as_array", [False, True])
def test_only_final_results_are_text(read, maker, as_array):
    messages = [STREAMS[maker][0], *(maker(*guess) for guess in GUESSES)]
    doc = read("a.json", json.dumps(messages, indent=1) if as_array else log(*messages))
    assert (doc.text, times_of(doc)) == ("we left at dawn ", TIMES)


def heard_live(*messages):
    """The final words with their times, and the partial text after each message."""
    lines = enumerate(log(*messages).splitlines(), start=1)
    read = list(messages_in(lines, Path("-"), ReadOptions()))
    final = [(p.text.strip(), *(p.seconds or ())) for message in read for p in message.final]
    return final, [message.partial.strip() for message in read]


@every_maker
def test_live_messages(maker):
    messages = [STREAMS[maker][0], *(maker(*guess) for guess in GUESSES)]
    assert heard_live(*messages) == (TIMES, ["", "he", "", "add", "", "and"])


def test_a_turn_that_comes_again_formatted_is_heard_once():
    turn = assemblyai(TIMES, True)
    formatted = turn | {"transcript": "We left at dawn.", "turn_is_formatted": True}
    assert heard_live(turn, formatted)[0] == TIMES


def test_the_same_words_twice_are_heard_twice():
    assert heard_live({"partial": ""}, {"text": "yes"}, {"text": "yes"})[0] == [("yes",)] * 2


def test_openais_deltas_add_up_until_they_are_done():
    deltas = [{"type": "transcript.text.delta", "delta": text} for text in ("We", " left")]
    done = {"type": "transcript.text.done", "text": "We left."}
    assert heard_live(*deltas, done) == ([("We left.",)], ["We", "We left", ""])


@every_maker
def test_a_stream_without_a_final_result_is_no_silence(read, maker):
    opening, error = STREAMS[maker]
    with pytest.raises(FormatError, match="only partial results"):
        read("a.json", log(opening, maker(TIMES, False)))
    for messages in [opening, error], [error]:
        with pytest.raises(FormatError, match="the error 'no credit'"):
            read("a.json", log(*messages))
    assert read("a.json", log(opening)).text == ""


@every_maker
def test_a_stream_that_broke_off_is_read_and_reported(read, maker):
    errors = []
    messages = maker(TIMES[:2], True), STREAMS[maker][1]
    assert read("a.json", log(*messages), on_error=errors.append).text == "we left "
    assert "no credit" in str(*errors)
    assert read("a.json", log(*messages, maker(TIMES[2:], True))).text == "we left at dawn "


def test_noise_that_turned_out_to_be_no_word_is_silence(read):
    assert read("a.json", log({"partial": "the"}, {"text": ""})).text == ""


def test_a_result_starts_where_the_one_before_ended(read):
    def result(text, end, **fields):
        return {"alternatives": [{"transcript": text}], "resultEndTime": end, **fields}

    first = {"results": [result("we left", "2s", isFinal=True), result(" add", "3s")]}
    second = {"results": [result(" at dawn", "5s", isFinal=True)]}
    assert times_of(read("a.json", log(first, second))) == [("we left", 0, 2), ("at dawn", 2, 5)]
    with pytest.raises(FormatError, match="times start again"):
        read("a.json", log(second, first))


def test_results_that_repeat_all_words_for_their_speakers(read):
    messages = [google(TIMES[:n], True) for n in (2, 3, 4)]
    for message in messages:
        for word in message["results"][0]["alternatives"][0]["words"]:
            word["speakerTag"] = 1 if word["word"] in ("we", "left") else 2
    assert turns_of(read("a.json", log(*messages))) == [("1", "we left"), ("2", "at dawn")]


def test_a_turn_comes_again_formatted_and_with_its_speaker_revised(read):
    first, second = (
        assemblyai(own, True) | {"speaker_label": "A"} for own in (TIMES[:2], TIMES[2:])
    )
    formatted = first | {"turn_is_formatted": True, "transcript": "We left."}
    revision = {"type": "SpeakerRevision", "revisions": [{"turn_order": 2, "speaker_label": "B"}]}
    doc = read("a.json", log(first, formatted, second, revision))
    assert turns_of(doc) == [("A", "We left."), ("B", "at dawn")]


def test_speakers_that_come_in_later_messages(read):
    def labels(*speakers):
        return {"speaker_labels": [{"from": t[1], "speaker": s} for t, s in zip(TIMES, speakers)]}

    doc = read("a.json", log(ibm(TIMES, True), labels(0, 0, 0), labels(0, 0, 1, 1)))
    assert turns_of(doc) == [("0", "we left"), ("1", "at dawn")]


def test_a_mark_that_comes_in_the_next_message(read):
    first, second = speechmatics(TIMES[:2], True), speechmatics(TIMES[2:], True)
    second["results"].insert(0, {"type": "punctuation", "alternatives": [{"content": ","}]})
    assert read("a.json", log(first, second)).text == "we left, at dawn "


def test_server_sent_events(read):
    delta = {"type": "transcript.text.delta", "delta": "We"}
    segment = {"type": "transcript.text.segment", "text": "We left.", "start": 1, "end": 2}
    done = {"type": "transcript.text.done", "text": "We left."}

    def events(*values):
        return "".join(f"data: {json.dumps(each)}\r\n\r\n" for each in values) + "data: [DONE]\r\n"

    assert read("a.json", events(delta, done)).text == "We left. "
    doc = read("a.json", events(delta, segment | {"speaker": "A"}, done))
    assert (times_of(doc), turns_of(doc)) == ([("We left.", 1, 2)], [("A", "We left.")])
    with pytest.raises(FormatError, match="only partial results"):
        read("a.json", events(delta))


def test_items_of_a_session_keep_the_order_in_which_they_were_spoken(read):
    def spoken(item, start, end):
        kind = "input_audio_buffer.speech_"
        yield {"type": f"{kind}started", "item_id": item, "audio_start_ms": start}
        yield {"type": f"{kind}stopped", "item_id": item, "audio_end_ms": end}

    def heard(item, text):
        kind = "conversation.item.input_audio_transcription.completed"
        return {"type": kind, "item_id": item, "transcript": text}

    events = [*spoken("a", 0, 900), *spoken("b", 1500, 2000), heard("b", "Go."), heard("a", "Now.")]
    assert times_of(read("a.json", log(*events))) == [("Now.", 0, 0.9), ("Go.", 1.5, 2)]


def recordings(tmp_path, nlp, *rows, **options):
    (tmp_path / "manifest.json").write_text(log(*rows))
    return list(read_docs(tmp_path / "manifest.json", nlp, **options))


def test_a_manifest_has_a_doc_for_each_recording(tmp_path, shared_blank):
    rows = [
        {"audio_filepath": "a.wav", "duration": 4, "text": "he left", "pred_text": "we left"},
        {"audio_filepath": "b.wav"},
        {"audio_filepath": "c.wav", "pred_text_big": "At dawn.", "word": plain(TIMES[2:])},
    ]
    errors = []
    first, last = recordings(tmp_path, shared_blank, *rows, on_error=errors.append)
    assert [error.line for error in errors] == [2]
    assert (first.user_data["doc_id"], times_of(first)) == ("a.wav", [("we left", 0, 4)])
    assert json.loads(first.user_data["structpred_record"])["reference_text"] == "he left"
    assert times_of(last) == [("At", 2, 2.5), ("dawn.", 2.5, 3)]


def test_the_parts_of_a_recording_count_from_their_offsets(tmp_path, shared_blank):
    rows = [
        {"audio_filepath": "a.wav", "offset": offset, "pred_text": "we", "word": plain(TIMES[:1])}
        for offset in (10, 20)
    ]
    (doc,) = recordings(tmp_path, shared_blank, *rows)
    assert times_of(doc) == [("we", 10, 10.5), ("we", 20, 20.5)]
    assert json.loads(doc.user_data["structpred_record"])["parts"] == rows


def test_a_change_of_speaker_between_messages(read):
    first, second = speechmatics(TIMES[:2], True), speechmatics(TIMES[2:], True)
    first["results"].append({"type": "speaker_change"})
    assert turns_of(read("a.json", log(first, second))) == [("", "we left"), ("", "at dawn")]


def test_a_mark_is_on_the_channel_of_its_word(read):
    first, second = speechmatics(TIMES[:2], True), speechmatics(TIMES[2:], True)
    for channel, message in zip("AB", (first, second)):
        words = [item | {"channel": channel} for item in message["results"]]
        message["results"] = [*words, {"type": "punctuation", "alternatives": [{"content": "."}]}]
    assert turns_of(read("a.json", log(first, second))) == [("A", "we left."), ("B", "at dawn.")]


@pytest.mark.parametrize(
    "message",
    [
        {"channel": {"alternatives": [{"transcript": "we left"}]}, "start": 1, "duration": 2},
        {
            "message": "AddTranscript",
            "metadata": {"transcript": "we left", "start_time": 1, "end_time": 3},
        },
    ],
    ids=["deepgram", "speechmatics"],
)
def test_a_message_without_words_has_its_own_times(read, message):
    assert times_of(read("a.json", log(message))) == [("we left", 1, 3)]
