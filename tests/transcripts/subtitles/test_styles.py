"""Reading speed, gaps, highlighted words and italics."""

import io
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_structpred.formats import read_docs, write_docs, write_srt, write_vtt
from spacy_structpred.transcripts.subtitles.cues import cues_of
from spacy_structpred.transcripts.subtitles.options import SubtitleOptions
from tests.support.helpers import structpred
from tests.support.timed import spoken, timed_doc
from tests.support.transcripts import times_of

FORTY = "We packed the van and drove to the coast"


def written(write, doc, **options):
    file = io.StringIO()
    write([doc], file, **options)
    return file.getvalue()


@pytest.mark.parametrize(("speed", "end"), [(0, 1500), (20, 2000), (10, 4000), (1, 7000)])
def test_a_fast_cue_stays_until_it_can_be_read(blank, speed, end):
    doc = timed_doc(blank, (FORTY, 0, 1), ("Then it rained.", 20, 21))
    assert cues_of(doc, SubtitleOptions(max_reading_speed=speed))[0].end == end


def test_a_fast_sentence_shares_the_time_of_a_slow_one(blank):
    doc = timed_doc(blank, (f"{FORTY}.", 0, 1.7), ("Then it rained.", 1.7, 3), ("Good.", 9, 10))
    unlimited, limited = (cues_of(doc, SubtitleOptions(max_reading_speed=n)) for n in (0, 12))
    assert (len(unlimited), len(limited)) == (3, 2)
    assert len(" ".join(limited[0].lines)) <= 12 * (limited[0].end - limited[0].start) / 1000


@given(st.lists(st.tuples(st.floats(0, 2), st.floats(0.4, 3)), min_size=2, max_size=8))
def test_the_least_gap(shared_blank, spans):
    pieces, now = [], 0
    for number, (silence, length) in enumerate(spans):
        pieces.append(
            ("Yes, it is.", now + silence, now := now + silence + length, "AB"[number % 2])
        )
    cues = cues_of(timed_doc(shared_blank, *pieces), SubtitleOptions(min_gap=0.083))
    assert all(cue.start < cue.end <= after.start - 83 for cue, after in pairwise(cues))


def test_highlighted_words_read_back_with_their_times(blank, read):
    text = written(write_vtt, timed_doc(blank, *spoken("Salt & oil", 3)), highlight_words=True)
    assert "<c>Salt</c> <00:00:03.333><c>&amp;</c> <00:00:03.667><c>oil</c>\n" in text
    assert [time[:2] for time in times_of(read("a.vtt", text))] == [
        ("Salt", 3),
        ("&", 3.333),
        ("oil", 3.667),
    ]


def test_srt_cannot_highlight(blank):
    with pytest.raises(ValueError, match="WebVTT"):
        written(write_srt, timed_doc(blank, *spoken("Yes")), highlight_words=True)


@pytest.mark.parametrize(
    ("cue", "shown"),
    [
        ("We saw <i>Blue Harbour</i>, twice.", "We saw <i>Blue Harbour</i>, twice."),
        ("<I>It was\nlate.</I>", "<i>It was late.</i>"),
        ("<i>Never closed.", "<i>Never closed.</i>"),
        ("It is {\\i1}un{\\i0}likely.", "It is <i>un</i>likely."),
        ("<i><b>Cafe\u0301</b> &lt;3</i>", "<i>Café <\u20603</i>"),
        ("- <i>Yes.</i>\n- No.", "- <i>Yes.</i>"),
    ],
)
def test_italics_survive(read, shared_blank, cue, shown, tmp_path):
    doc = read("a.srt", f"1\n00:00:01,000 --> 00:00:05,000\n{cue}\n")
    assert shown in written(write_srt, doc).splitlines()
    for name in ("b.vtt", "b.jsonl", "b.spacy"):
        write_docs([doc], tmp_path / name)
        assert shown in written(write_srt, *read_docs(tmp_path / name, shared_blank)).splitlines()


def test_italics_follow_new_breaks_and_edits(tmp_path):
    cue = "<i>um we sold twenty five boats</i> in the spring"
    (path := tmp_path / "a.srt").write_text(f"1\n00:00:01,000 --> 00:00:05,000\n{cue}\n")
    options = "--clean", "--numbers", "--format", "vtt", "--max-line-length", 18
    assert (
        "<i>We sold 25 boats</i>\nin the spring.\n" in structpred("annotate", path, *options).stdout
    )
