"""Lyrics, and transcripts that are plain text with times."""

import io
from functools import partial

import pytest

from spacy_structpred.formats import FormatError, write_srt, write_transcript
from tests.support.transcripts import presets_of, times_of, turns_of


@pytest.fixture
def timed(read):
    return partial(read, "a.txt")


@pytest.fixture
def lyrics(read):
    return partial(read, "a.lrc")


def starts_of(doc):
    return [(text, start) for text, start, _ in times_of(doc)]


@pytest.mark.parametrize(
    "text",
    [
        "0:02\nthe tide is out\n0:05\nso we can walk",
        "00:02\n\nthe tide is out\n\n00:05\n\nso we can walk\n",
        "0:02 the tide is out\n0:05 so we can walk",
        "0:02\tthe tide is out\n0:05\tso we can walk",
        "0:02the tide is out\n0:05so we can walk",
        "0:022 secondsthe tide is out\n0:055 secondsso we can walk",
        "0:02\n2 seconds\nthe tide is out\n0:05\n5 seconds\nso we can walk",
        "0:05\nso we can walk\n0:02\nthe tide is out",
        "00:00:02 the tide is out\n00:00:05 so we can walk",
        "[00:00:02] the tide is out\n\n[00:00:05] so we can walk",
        "(0:02) the tide is out\n(0:05) so we can walk",
        "[00:02.00]the tide is out\n[00:05.00]so we can walk",
        "0:02  \nthe tide is out\n\n0:05  \nso we can walk\n\nTranscribed by https://otter.ai",
        "start\tend\ttext\n2000\t5000\tthe tide is out\n5000\t6500\tso we can walk",
        "start\tend\ttext\n2.0\t5.0\tthe tide is out\n5.0\t6.5\tso we can walk",
        "Detected language: English\n[00:02.000 --> 00:05.000]  the tide is out\n"
        "[00:05.000 --> 00:06.500]  so we can walk\nwhisper_print_timings: total time = 9 ms",
        "[2.00s -> 5.00s] the tide is out\n[5.00s -> 6.50s] so we can walk",
    ],
)
def test_layouts(timed, text):
    doc = timed(text)
    assert doc.text == "the tide is out so we can walk "
    assert starts_of(doc) == [("the tide is out", 2), ("so we can walk", 5)]
    assert doc[:1]._.time_range == (2, 5)


@pytest.mark.parametrize(
    "text",
    [
        "We met at 0:30 and left at 1:15.",
        "9:00 Welcome\n9:15 The harbour wall and what it has cost us so far\n9:45 Coffee",
        "9:00\nWelcome\n9:15\nThe harbour wall\n9:45\nCoffee",
        "0:00 Night news\n0:30 A film about owls\n2:00 Closedown",
        "00:00 backup starts\n02:00 the index is rebuilt\n04:30 mail goes out",
        "0:00 Intro\n2:17 Mixing the clay\n9:41 Firing",
        "8:03 leaves Bodø from platform two\n8:09 calls at Mørkved\n8:14 calls at Tverlandet",
        "10:02 The chair opened the meeting and thanked all.\n10:07 The minutes were approved.",
        "3:16 And so they went down to the sea in ships.\n3:17 and there they stayed a year.",
        "Registration  9:00\nPick up a badge.\n\nKeynote  9:30\nIn the main hall.",
        "Eli Brandt  0:52\nOda Moe  0:54\nEli Brandt  0:57",
        "Doors open at 7:30\nBring a coat.",
        "[09:00 - 09:30] Welcome\n[09:30 - 10:00] Talks",
        "[14:02:11] Eli: lunch?\n[14:02:40] Oda: yes",
        "[00:00:01] INFO started\n[00:00:02] INFO listening",
        "[10:32] Eli: lunch?\n[10:33] Oda: yes",
        "The log looks like this:\n\n[00:00.000 --> 00:02.000] hello\n\nThat is all.",
        "Oda Moe  10:02\nAre you there?\n\nEli Brandt  10:03\nYes.\n\nOda Moe  10:07\nLunch?",
        "[00:12:03] listening on port 80\n[00:12:04] loaded 3 modules\n[00:12:09] ready",
        "00:05 cannot sleep\n00:47 the fridge hums\n01:31 a fox in the yard",
        "12:01 eli: are you in the office\n12:03 oda: yes since about nine\n12:05 eli: good",
        "14:02 The chair opened the meeting and thanked all.\n14:06 Oda read the minutes of "
        "the last meeting.\n14:09 They were approved.",
        "1:10 And the sea was calm.\n1:11 And the boats went out.\n1:12 And they came back.",
        "0:07",
        "",
    ],
)
def test_other_text_with_times_is_prose(timed, text):
    assert timed(text).text == text


def test_otter(timed):
    doc = timed(
        "Harbour call\nSUMMARY KEYWORDS\nwall, tide\n\n"
        "Oda van Moe  0:04  \nShall we say\nMonday at 10:30\n\nUnknown Speaker  59:58\nFine.\n\n"
        "Speaker 2  1:00:07\nGood.\n\nTranscribed by https://otter.ai\n"
    )
    assert turns_of(doc) == [
        ("Oda van Moe", "Shall we say Monday at 10:30"),
        ("", "Fine."),
        ("Speaker 2", "Good."),
    ]
    assert [start for _, start in starts_of(doc)] == [4, 3598, 3607]
    assert doc.text.startswith("Harbour call\n\n")
    assert doc[:2]._.time_range is None


@pytest.mark.parametrize(
    "text",
    [
        "Oda (00:04):\nReady?\n\nEli (00:06):\nYes.",
        "Oda [0:04]: Ready?\nEli [0:06]: Yes.",
        "Oda: [00:00:04] Ready?\nEli: [00:00:06] Yes.",
        "Oda 0:04\nReady?\nEli 0:06\nYes.",
        "[00:00:04] Oda: Ready?\n\n[00:00:06] Eli: Yes.",
        "# call-7\n\n[00:00:04] Oda: Ready?\n\n[00:00:06] Eli: Yes.",
    ],
)
def test_names(timed, text):
    doc = timed(text)
    assert turns_of(doc) == [("Oda", "Ready?"), ("Eli", "Yes.")]
    assert starts_of(doc) == [("Ready?", 4), ("Yes.", 6)]


def test_our_own_transcript_comes_out_as_it_went_in(timed):
    text = (
        "# Harbour call\n\n[00:00:01] Oda: Is it <b> or &amp;?\n\n"
        "[00:00:03] Eli: It is.\n\n[00:00:05] - He said: no.\n"
    )
    write_transcript([timed(text)], file := io.StringIO())
    assert file.getvalue() == text


def test_a_remark_that_is_written_after_a_long_turn_is_no_second_recording(timed):
    long = "The wall was mended. " * 20
    doc = timed(f"[00:00:00] Oda: {long}\n\n[00:00:30] Oda: {long}\n\n[00:00:02] Eli: No.")
    assert [start for _, start in starts_of(doc)] == [0, 2, 30]


def test_subtitles_leave_titles_out(timed):
    write_srt([timed("Welcome\n0:00\nHello all\n0:05\nSit down")], file := io.StringIO())
    assert "Hello all" in file.getvalue()
    assert "Welcome" not in file.getvalue()


def test_chapters_are_no_speech(timed):
    doc = timed("Intro\n0:00\nwe start at\n0:02\n10:30 sharp\nThe kiln\n0:04\nit is hot\n0:06\nnow")
    assert starts_of(doc) == [("we start at", 0), ("10:30 sharp", 2), ("it is hot", 4), ("now", 6)]
    assert presets_of(doc) == ["Intro", "we", "The", "it"]


@pytest.mark.parametrize("layout", ["{}\n{}\n", "{} {}\n", "[{}] {}\n"])
@pytest.mark.parametrize(
    ("times", "starts"),
    [
        (["1:04", "1:07", "1:10"], [64, 67, 70]),
        (["12:04", "12:07", "12:10"], [724, 727, 730]),
        (["59:57", "1:00:01", "1:00:04"], [3597, 3601, 3604]),
    ],
)
def test_an_extract_from_the_middle_of_a_video(timed, layout, times, starts):
    texts = ["and then you take the clay", "and press it flat until", "it holds"]
    doc = timed("".join(map(layout.format, times, texts)))
    assert starts_of(doc) == list(zip(texts, starts))


def test_an_extract_with_whole_sentences(timed):
    doc = timed("1:04 Then you take the clay.\n1:07 Press it until it is flat.\n1:10 It holds.")
    assert [start for _, start in starts_of(doc)] == [64, 67, 70]


def test_a_cue_whose_text_is_a_time(timed):
    doc = timed("0:00\nwe meet at\n0:02\n10:30\n0:04\nby the gate")
    assert starts_of(doc) == [("we meet at", 0), ("10:30", 2), ("by the gate", 4)]


@pytest.mark.parametrize("layout", ["00:00:0{} Speaker {}\n{}\n", "[0:0{}] Speaker {}\n{}\n\n"])
def test_names_after_the_times(timed, layout):
    doc = timed(layout.format(1, 1, "Ready?") + layout.format(3, 2, "Yes."))
    assert turns_of(doc) == [("Speaker 1", "Ready?"), ("Speaker 2", "Yes.")]


def test_a_turn_in_the_log_of_whisper_cpp(timed):
    doc = timed("[00:00.000 --> 00:01.000] Ready? [SPEAKER_TURN]\n[00:01.000 --> 00:02.000] Yes.")
    assert turns_of(doc) == [("", "Ready?"), ("", "Yes.")]


def test_whispers_table_after_a_spreadsheet(timed):
    doc = timed('start\tend\ttext\n0.0\t900.0\t"Say ""when"""\n900.0\t2000.0\t"When."')
    assert times_of(doc) == [('Say "when"', 0, 0.9), ('"When."', 0.9, 2)]


def test_a_bad_row_is_no_speech(timed):
    with pytest.raises(FormatError, match=r"row '9oo.* is not a start"):
        timed("start\tend\ttext\n0\t900\thello\n9oo\t1200\tthere")


def test_times_that_start_again(timed):
    part = "0:00\nthe tide is out\n0:04\nso we can walk\n0:09\nto the island\n"
    with pytest.raises(FormatError, match=r"line 7: in cue 4 the times start again"):
        timed(part + part)


def test_lyrics_with_tags_an_offset_and_a_chorus(lyrics):
    doc = lyrics(
        "[ti:Tide]\n[offset:+500]\n[00:21.50][00:01.50]row away\n[00:04.5]\n"
        "[00:10:50]F: far from shore\n[100:00.500]the end now"
    )
    assert times_of(doc)[:2] == [("row away", 1, 4), ("far from shore", 10, 21)]
    assert starts_of(doc)[2:] == [("row away", 21), ("the end now", 6000)]
    assert turns_of(doc)[0] == ("F", "far from shore")


@pytest.mark.parametrize(
    "line",
    [
        "[00:01.00] <00:01.00> row <00:01.50> a<00:01.75>way <00:02.00>",
        "[00:01.00]row [00:01.50]away[00:02.00]",
    ],
)
def test_lyrics_with_times_for_words(lyrics, line):
    assert times_of(lyrics(line)) == [("row", 1, 1.5), ("away", 1.5, 2)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("row away\nfar from shore", "no line starts with a time"),
        ("[00:01.00]row\n[00:0x.00]away", "line 2: .* starts with no time"),
        ("[offset:soon]\n[00:01.00]row", "line 1: .* no number"),
        ("".join(f"[00:{i:02}.00]" for i in range(30)) + "row away", "longer than the limit"),
    ],
)
def test_bad_lyrics(lyrics, text, message):
    with pytest.raises(FormatError, match=message):
        lyrics(text, max_length=100)


def test_otter_that_starts_late_and_has_brief_turns(timed):
    doc = timed("Oda  1:12\nShall we start with the wall?\n\nEli  1:15\nYes.\n\nOda  1:19\nGood.")
    assert [name for name, _ in turns_of(doc)] == ["Oda", "Eli", "Oda"]
