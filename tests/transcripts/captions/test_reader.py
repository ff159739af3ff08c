import pytest

from spacy_structpred.formats import FormatError
from tests.support.helpers import SAMPLES, structpred
from tests.support.transcripts import presets_of, srt, times_of, turns_of, vtt

VTT, SRT = ((SAMPLES / name).read_text("utf-8") for name in ("talk.vtt", "talk.srt"))
ROLLING = [
    "so we",
    "so we",
    "so we\npacked<00:02.500><c> the</c> van",
    "packed the van",
    "packed the van\nthe end",
]


@pytest.mark.parametrize("blank_line", [" ", ""], ids=["as written", "trimmed"])
def test_the_word_times_of_automatic_captions(read, blank_line):
    text = vtt(
        (f"{blank_line}\nso<00:00:00.500><c> we</c><00:00:01.000><c> sang</c>", 0, 6),
        (f"so we sang\n{blank_line}", 6, 6.01),
        ("so we sang\nsang<00:00:06.500><c> again</c>", 6.01, 7),
        ("sang again\n[Music]", 7, 12),
    )
    doc = read("a.vtt", text, pause=2)
    assert times_of(doc) == [
        *[("so", 0, 0.5), ("we", 0.5, 1), ("sang", 1, 3)],
        *[("sang", 6.01, 6.5), ("again", 6.5, 7), ("[Music]", 7, 12)],
    ]
    assert presets_of(doc) == ["so", "sang", "["]


def test_rolling_captions_without_blanks(read):
    text = vtt("明日<00:00:00.500><c>行く</c>", "明日行く", "明日行く\nまた<00:00:02.500><c>ね</c>")
    text += srt(("またね\n来る", 3, 4))
    assert read("a.vtt", text).text == "明日行くまたね来る "


def test_highlighted_words(read):
    cues = [
        "[S1]: <u>Pay</u> 40 now.",
        "[S1]: Pay 40 now.",
        "[S1]: Pay 40 <u>now.</u>",
        "[S2]: <u>No,</u> no.",
        "[S2]: No, <u>no.</u>",
        "[S2]: <u>No,</u> no.",
        "[S2]: No, <u>no.</u>",
    ]
    doc = read("a.srt", srt(*cues), speaker_lines=True)
    assert turns_of(doc) == [("S1", "Pay 40 now."), ("S2", "No, no. No, no.")]
    assert [times[1:] for times in times_of(doc)] == [(i, i + 1) for i in range(7)]


def test_an_underlined_word_is_no_highlight(read):
    doc = read("a.srt", srt("I <u>said</u> so", "I <u>said</u> so", "fine"))
    assert [text for text, _, _ in times_of(doc)] == ["I said so", "I said so", "fine"]


@pytest.mark.parametrize(
    "cues",
    [
        ("<v Bo>see you", "<v Zoë>see you soon", "<v Bo>you soon will"),
        ("see you", "see you soon"),
    ],
)
def test_an_echo_stays(read, cues):
    assert read("a.vtt", vtt(*cues)).text.startswith("see you see you soon")


def test_a_voice_ends_with_its_tag(read):
    doc = read("a.vtt", vtt("<v.loud Bo &amp; Co>come\nin</v> he said", "later"))
    assert (doc.text, turns_of(doc)) == ("come in he said later ", [("Bo & Co", "come in")])


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("<ruby>東<rt>ひがし</rt>京<rt>きょう</ruby>へ", "東京へ"),
        ("a.b/?x=1&reg=2 &notes; &lt;i&gt; &amp;lt; &#233;", "a.b/?x=1&reg=2 &notes; <i> &lt; é"),
        ('<font color="red">if a <b and c> d</font>', "if a <b and c> d"),
        ("one<br>two [br]", "one two [br]"),
        ("42\nthis --> that\n10:30 --> 11:00", "42 this --> that 10:30 --> 11:00"),
        ("<\u2060i> &\u2060amp; ❴x❵", "<i> &amp; {x}"),
    ],
)
@pytest.mark.parametrize("file", [srt, vtt])
def test_text_and_markup(read, file, written, text):
    assert read(f"a.{file.__name__}", file(written, "end")).text == f"{text} end "


@pytest.mark.parametrize(
    ("name", "text", "seconds"),
    [
        ("a.srt", "1\n00:00:01,25 --> 00:00:03.5\nhi\n", (1.25, 3.5)),
        ("a.vtt", "WEBVTT\n\n00:01.25 --> 00:03.500000\nhi\n", (1.25, 3.5)),
        ("a.vtt", "WEBVTT\n  \n0:0:0.0 --> 0:1:3.250\n<v Bo>hi</v>\n", (0, 63.25)),
        ("a.vtt", "WEBVTT\n\n0:0:1.70 --> 0:0:1.420\n<v Bo>hi</v>\n", (1.07, 1.42)),
        ("a.sbv", "1:00:01.5,1:00:02.000\nhi\n", (3601.5, 3602)),
        ("a.srt", srt("", "\nhi", ""), (1, 2)),
    ],
)
def test_times_as_programs_write_them(read, name, text, seconds):
    assert times_of(read(name, text)) == [("hi", *seconds)]


def test_blanks_between_cues_leave_their_numbers_out(read):
    assert read("a.vtt", vtt("one", "two").replace("\n\n", "\n \n")).text == "one two "


@pytest.mark.parametrize(
    "text",
    [
        srt("no", "no").replace("\n2\n", "\n"),
        srt("no", "no").replace("\n\n", "\n"),
        srt("no", "no").replace("\n", "\r\r\n"),
    ],
    ids=["a number is missing", "no blank lines", "doubled line ends"],
)
def test_no_cue_of_an_untidy_srt_file_is_lost(read, text):
    assert times_of(read("a.srt", text)) == [("no", 0, 1), ("no", 1, 2)]


def test_what_stands_between_cues(read):
    text = vtt("one", "two").replace("\n2\n", "\nNOTE by Bo\nin May\n\nsecond cue\n")
    assert read("a.vtt", text).text == "one two "
    assert read("a.srt", srt("one\n\nmore", "two")).text == "one more two "


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.vtt", vtt("one\n\nmore", "two"), "line 7: this text belongs to no"),
        ("a.vtt", vtt(("one", 1, 61)), "line 4: .* more than 59"),
        ("a.srt", "Tea\n" + srt("one"), "line 1: .* start with a cue's number"),
        ("a.sbv", "0:00:01.5,0:00:02.0\none\n" * 2, "line 3: .* or a blank line"),
    ],
)
def test_a_malformed_file_is_refused(read, name, text, message):
    with pytest.raises(FormatError, match=message):
        read(name, text)


@pytest.mark.parametrize("name", ["a.srt", "a.vtt", "a.sbv"])
def test_no_cues(read, name):
    only_empty = {"a.srt": srt(""), "a.vtt": "WEBVTT\n", "a.sbv": "0:00:01.000,0:00:02.000\n"}
    assert read(name, "").text == read(name, only_empty[name]).text == ""


def test_sbv(read):
    text = (SAMPLES / "talk.sbv").read_text("utf-8")
    doc = read("a.sbv", text, speaker_lines=True)
    assert times_of(doc) == [("tea for two and cake", 0.5, 2), ("[kettle whistles]", 2, 4.25)]
    assert turns_of(doc)[0][0] == "Zoë"
    with pytest.raises(FormatError, match=r"line 4: .*not a cue"):
        read("a.sbv", text.replace("04.250", "04"))


@pytest.mark.parametrize(("gap", "count"), [(0, 1), (0.04, 1), (0.5, 2), (4, 2)])
def test_only_cues_without_a_gap_roll(read, gap, count):
    texts = ["now say\nbuenas tardes", "buenas tardes\nand hasta luego", "and hasta luego\ngood"]
    cues = [(text, i * (2 + gap), i * (2 + gap) + 2) for i, text in enumerate(texts)]
    assert read("a.srt", srt(*cues)).text.count("buenas tardes") == count


def test_wrapped_lines_get_blanks_only_where_the_script_has_them(read):
    doc = read("a.srt", srt("駅まで\n歩きます", "が、3時です。", "집에\n가요"))
    assert doc.text == "駅まで歩きますが、3時です。 집에 가요 "
    assert doc[:1]._.time_range == (0, 1)


def test_the_limit_counts_text_and_stops_the_reading(read):
    assert read("a.srt", srt("<i>one</i>", "two"), max_length=8).text == "one two "
    with pytest.raises(FormatError, match="longer than the limit of 8"):
        read("a.srt", srt("one", "two", "three").encode() + b"\xff" * 9, max_length=8)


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


@pytest.mark.parametrize("stray", ["No.", "1999"])
def test_text_outside_the_cues_is_refused_although_a_cue_has_it_too(read, stray):
    with pytest.raises(FormatError, match="line 6: this text belongs to no"):
        read("a.vtt", f"WEBVTT\n\n00:01.000 --> 00:02.000\n{stray}\n\n{stray}\n")


@pytest.mark.parametrize("stray", ["No.", "2", "NOTE THAT"])
def test_sbv_has_neither_numbers_nor_notes(read, stray):
    with pytest.raises(FormatError, match="line 4: this text belongs to no"):
        read("a.sbv", f"0:00:01.000,0:00:02.000\nNo.\n\n{stray}\n\n0:00:03.000,0:00:04.000\nYes.\n")


def test_a_number_without_its_cue_is_no_text(read):
    text = "WEBVTT\n\n00:01.000 --> 00:02.000\nNo.\n\n7\n\n00:03.000 --> 00:04.000\nYes.\n\n3\n"
    assert read("a.vtt", text).text == "No. Yes. "


def test_a_caption_may_start_like_a_note(read):
    cues = "00:01.000 --> 00:02.000\n \nNOTE THE TIME\n\n00:03.000 --> 00:04.000\n\nNOTE unsaid\n"
    assert read("a.vtt", f"WEBVTT\n\n{cues}").text == "NOTE THE TIME "


def test_captions_on_standard_input(tmp_path, blank):
    blank.to_disk(tmp_path)
    command = "annotate", "--model", tmp_path
    assert "--input-format srt" in structpred(*command, stdin=SRT, status=1).stderr
    assert structpred(*command, "--input-format", "srt", stdin=SRT).stdout == "No.\nNo.\n"
    assert "-->" in structpred(*command, "--input-format", "text", stdin=SRT).stdout
