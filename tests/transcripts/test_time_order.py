"""Times that are out of order, overlap or start again."""

import io
import random
from itertools import pairwise

import pytest

from spacy_structpred import join_docs
from spacy_structpred.formats import FormatError, write_srt, write_transcript
from spacy_structpred.transcripts.subtitles.cues import cues_of
from spacy_structpred.transcripts.subtitles.options import SubtitleOptions
from spacy_structpred.transcripts.time_order import Timed, TimesStartAgain, time_order
from tests.support.timed import spoken, timed_doc
from tests.support.transcripts import srt, times_of, vtt

LONG = "The wall was mended in the spring. " * 5 + "It held."


def cues_at(starts, speaker=""):
    return [Timed(start, start + 2, speaker, "") for start in starts]


def shown(doc):
    return [(cue.start, cue.end, " ".join(cue.lines)) for cue in cues_of(doc, SubtitleOptions())]


def transcript(doc):
    write_transcript([doc], file := io.StringIO())
    return file.getvalue().strip().split("\n\n")


@pytest.mark.parametrize(
    "items",
    [
        cues_at([2, 900, 6, 9, 950]),
        cues_at([70, 73, 76, 1, 4, 7]),
        cues_at(range(60, 0, -3)),
        cues_at([0, 3, 6, 9, 12, 6.5, 18, 21]),
        cues_at([start for start in range(0, 300, 3) if start % 90] + [0, 90, 180, 270]),
        cues_at(random.Random(0).sample(range(0, 900, 3), 300)),
        cues_at(range(0, 40, 4), "Oda") + cues_at(range(1, 40, 4), "Eli"),
    ],
    ids=["one early", "halves", "reversed", "mistyped", "added later", "shuffled", "two tracks"],
)
def test_displaced_cues_are_sorted(items):
    assert [items[i] for i in time_order(items)] == sorted(items, key=lambda item: item.start)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([1, 4], [1]),
        ([1, 50, 100], [5, 70]),
        ([10, 20, 30], [1, 15, 25]),
        (range(0, 300, 3), range(95, 900, 4)),
        ([0, 3, 9, 6, 12], range(1, 60, 3)),
    ],
)
def test_a_second_recording_is_noticed(first, second):
    with pytest.raises(TimesStartAgain) as caught:
        time_order(cues_at([*first, *second]))
    assert caught.value.index == len(first)


@pytest.mark.parametrize(("file", "line"), [(srt, 10), (vtt, 12)])
def test_captions(read, file, line):
    name, cues = f"a.{file.__name__}", [("one", 1, 2), ("three", 40, 41), ("two", 4, 5)]
    assert times_of(read(name, file(*cues))) == [cues[0], cues[2], cues[1]]
    with pytest.raises(FormatError, match=f"line {line}: in cue 3 .* at 00:00:01 with 'again'"):
        read(name, file(*cues[:2], ("<i>again</i>", 1, 2)))


@pytest.mark.parametrize("speakers", [(["Oda"], ["Eli"]), ([], [])], ids=["named", "unnamed"])
@pytest.mark.parametrize("end", [4, 11, 14])
def test_those_who_talk_at_once_keep_their_times(blank, speakers, end):
    remark = "It did not." if end == 4 else "It did not hold at all, and you know it."
    doc = timed_doc(blank, (LONG, 0, 12, *speakers[0]), (remark, 3, end, *speakers[1]))
    assert transcript(doc)[1].startswith("[00:00:03]")
    assert [start for start, _, text in shown(doc) if text.startswith("It did")] == [3000]
    assert [stop for _, stop, text in shown(doc) if text.endswith("held.")] == [12_500]


def test_so_do_their_words(blank):
    doc = timed_doc(blank, *spoken(LONG, 0, "Oda"), *spoken("No it was not.", 1, "Eli"))
    assert (1000, 2833, "No it was not.") in shown(doc)
    assert transcript(doc)[1] == "[00:00:01] Eli: No it was not."


def test_cues_that_are_only_shown_together_follow_each_other(blank):
    lines = ["the wall was mended in spring", "yes", "and it held until the autumn"]
    doc = timed_doc(blank, (lines[0], 0, 8), (lines[1], 3, 11), (lines[2], 8, 11))
    found = shown(doc)
    assert all(cue[1] <= following[0] for cue, following in pairwise(found))


def test_a_cue_with_too_little_time_still_starts_when_it_says(blank):
    doc = timed_doc(
        blank, ("We left", 0, 1), ("the wall to the sea.", 50, 50.01), ("Good.", 90, 91)
    )
    assert [start for start, _, _ in shown(doc)] == [0, 50_000, 90_000]


@pytest.mark.parametrize("has_word_times", [True, False])
def test_joined_recordings(blank, has_word_times):
    def recording(*sentences):
        timed = [(text, 1 + 3 * i, 3 + 3 * i) for i, text in enumerate(sentences)]
        words = [word for text, start, _ in timed for word in spoken(text, start)]
        return timed_doc(blank, *(words if has_word_times else timed))

    doc = join_docs(
        [recording("We met there.", "It was cold."), recording("A new day.", "We ate.")]
    )
    assert transcript(doc) == [
        "[00:00:01] We met there. It was cold.",
        "[00:00:01] A new day. We ate.",
    ]
    with pytest.raises(ValueError, match=r"start again at 00:00:01 with 'A new day\.'"):
        write_srt([doc], io.StringIO())


def test_words_to_which_an_aligner_gave_one_time_delay_no_others(blank):
    unaligned = [(word, 2, 2) for word in LONG.split()]
    doc = timed_doc(blank, *spoken("We met.", 0), *unaligned, *spoken(LONG, 2))
    found, aligned = shown(doc), shown(timed_doc(blank, *spoken(LONG, 2)))
    assert sorted(" ".join(text for _, _, text in found).split()) == sorted(doc.text.split())
    assert {(start, text) for start, _, text in aligned} <= {(cue[0], cue[2]) for cue in found}


def test_joined_recordings_without_sentences(blank):
    doc = timed_doc(blank, ("we met there", 1, 3), ("and it was", 3, 5), ("very cold", 5, 7))
    with pytest.raises(ValueError, match="start again"):
        write_srt([join_docs([doc, doc])], io.StringIO())
