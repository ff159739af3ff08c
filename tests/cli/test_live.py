import json
import signal
import subprocess
from functools import partial
from itertools import pairwise

import pytest

from spacy_structpred.transcripts.captions.cues import ARROW_TIMING
from spacy_structpred.transcripts.clocks import seconds
from tests.support.helpers import ROOT, start_python, structpred


def live(*options, stdin, status=0):
    return structpred("live", "--wait", 0, *options, stdin=stdin, status=status)


def vosk(text, start, **options):
    timed = enumerate(text.split())
    words = [
        {"conf": 1, "word": w, "start": start + i / 2, "end": start + i / 2 + 0.4} for i, w in timed
    ]
    return json.dumps({"result": words, "text": text}, **options) + "\n"


def test_lines_of_text():
    lines = "um we we sold twenty\nfive boats last year\n\ndid you know that\n"
    assert live("--clean", "--numbers", stdin=lines).stdout == (
        "We sold 25 boats last year.\nDid you know that?\n"
    )


def test_colours_and_no_break_spaces():
    assert live(stdin="\x1b[32mwe\x1b[0m left\xa0at dawn\n").stdout == "We left at dawn.\n"


def test_speakers_and_whispers_times():
    lines = "[00:01.000 --> 00:02.000] Ann: are you there\n[00:02.500 --> 00:03.000] Bob: yes\n"
    assert live("--speaker-lines", stdin=lines).stdout == "Ann: Are you there?\nBob: Yes.\n"
    cues = live("--speaker-lines", "--format", "vtt", stdin=lines).stdout
    assert "00:00:01.000 --> 00:00:02.500\n<v Ann>Are you there?\n" in cues


def test_whispers_log_gives_its_speech_and_its_turns():
    lines = (
        "whisper/transcribe.py:126: UserWarning: FP16 is not supported on CPU\n"
        "Detected language: English\n"
        "[00:01.000 --> 00:02.000]  Are you there? [SPEAKER_TURN]\n"
        "[00:02.000 --> 00:02.500]\n"
        "[00:02.500 --> 00:03.000]  Yes, I am.\n"
        "[00:03.000 --> 00:04.000]  Go on.\n"
        "whisper_print_timings: total time = 912.4 ms\n"
    )
    assert live(stdin=lines).stdout == "Are you there?\n- Yes, I am.\nGo on.\n"


@pytest.mark.parametrize("said", ["Detecting language is hard.", "It says UserWarning: stop."])
def test_speech_that_is_like_whispers_chatter_is_kept(said):
    assert said.split()[1] in live(stdin=f"{said}\n").stdout


@pytest.mark.parametrize("indent", [None, 2])
def test_a_partial_result_is_replaced_and_never_final(indent):
    partials = (
        json.dumps({"partial": text}, indent=indent) + "\n" for text in ("he", "we laughed", "at")
    )
    messages = next(partials) + next(partials) + vosk("we left", 0, indent=indent) + next(partials)
    records = map(json.loads, live("--format", "jsonl", stdin=messages).stdout.splitlines())
    assert [(record["final"], record["tentative"]) for record in records] == [
        ("", "He"),
        ("", "We laughed"),
        ("", "We left"),
        ("", "We left at"),
        ("We left.", ""),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"text": "cut of', "not JSON"),
        (b'{\n  "text": "cut of', "not JSON"),
        (b"Segmentation fault", "not JSON"),
        (b'{"text": "caf\xe9"}', "not UTF-8"),
        (b'{"text": "no", "start": "soon", "end": 4}', "not numbers"),
        (b'{"error": "overloaded"}', "overloaded"),
        (b'{"text": "\\ud800"}', "surrogate"),
        (b'{"partial": "\\ud800"}', "surrogate"),
        (b'{"colour": "red"}', '"text"'),
    ],
)
def test_a_bad_line_is_reported_and_the_stream_goes_on(line, cause):
    result = live(
        stdin=vosk("we left", 0).encode() + line + b"\n" + vosk("at dawn", 1).encode(), status=1
    )
    assert result.stdout == "We left at dawn.\n"
    assert "line 2" in result.stderr and cause in result.stderr


def test_cues_keep_their_limits_and_their_times():
    text = " ".join(word["text"] for word in json.loads((ROOT / "examples/talk.json").read_text()))
    messages = "".join(vosk(word, i / 2) for i, word in enumerate(text.split()))
    options = "--format", "vtt", "--max-line-length", 20, "--min-gap", 0.08
    header, *blocks = live(*options, stdin=messages).stdout.split("\n\n")
    cues = [(ARROW_TIMING.match(block).groups(), block.splitlines()[1:]) for block in blocks]
    assert header == "WEBVTT"
    n_words = 0
    for (start, _), lines in cues:
        assert len(lines) <= 2 and max(map(len, lines)) <= 20
        assert seconds(start) == n_words / 2
        n_words += len(" ".join(lines).split())
    assert n_words == len(text.split())
    assert all(seconds(b[0][0]) - seconds(a[0][1]) > 0.079 for a, b in pairwise(cues))


def test_no_word_is_in_two_cues():
    options = "--format", "vtt", "--numbers", "--max-lines", 1, "--max-line-length", 8
    cues = live(*options, stdin=vosk("we made twenty five million dollars then", 0)).stdout
    assert (cues.count("$25"), cues.count("million")) == (1, 1)


def test_a_time_that_no_cue_can_have_loses_no_words():
    messages = vosk("we left", 0) + vosk("at dawn", 400_000) + vosk("and came home", 3)
    assert "home" in live("--format", "vtt", stdin=messages).stdout


def test_a_message_without_a_speaker_goes_on_with_the_turn():
    messages = '{"text": "we left", "speaker": "Ann"}\n{"text": "at dawn"}\n'
    assert live(stdin=messages).stdout == "Ann: We left at dawn.\n"


def test_text_goes_on_after_a_line_that_is_no_message():
    assert live(stdin='we left\n{"colour": 1}\nat dawn\n', status=1).stdout == "We left at dawn.\n"


def test_text_without_times_gets_them_from_the_clock():
    cues = live("--format", "vtt", stdin="it is <b>bold</b> now\n").stdout
    assert ARROW_TIMING.search(cues) and "<b" not in cues.lower()


@pytest.mark.parametrize("wait", [0, 0.2])
def test_words_come_while_the_input_is_open_and_ctrl_c_loses_none(wait):
    # A job in the background of a shell would ignore Ctrl-C.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    command = "-m", "spacy_structpred", "live", "--wait", wait
    with start_python(*command, stdin=subprocess.PIPE, preexec_fn=heed) as run:
        run.stdin.write("thank you for coming today we are going to talk about the budget\n")
        run.stdin.flush()
        shown = run.stdout.readline()
        if wait:
            shown += run.stdout.readline()
        run.send_signal(signal.SIGINT)
        shown += run.stdout.read()
        assert "Fatal" not in run.stderr.read()
    assert (
        shown.replace("\n", " ").replace(",", "").replace(".", "").lower().endswith("the budget ")
    )
