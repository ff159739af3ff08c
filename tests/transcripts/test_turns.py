"""Changes of speaker without names, and the blanks between the pieces of a transcript."""

import io

import pytest

from spacy_structpred.doc.clusters import get_clusters
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.formats import read_docs, write_docs, write_srt, write_transcript
from spacy_structpred.text.spacing import needs_blank
from spacy_structpred.transcripts.pieces.docs import make_doc
from spacy_structpred.transcripts.pieces.piece import Piece
from tests.support.transcripts import srt, times_of, turns_of, vtt

DIALOGUE = [
    Piece("is the gate shut ", (0, 2)),
    Piece("", (2, 2), starts_turn=True),
    Piece("i think ", (2, 3)),
    Piece("it is ", (3, 4)),
    Piece("good ", (4, 5), starts_turn=True),
]


def test_a_change_of_speaker_needs_no_name(blank):
    doc = make_doc(DIALOGUE, blank, ReadOptions())
    assert turns_of(doc) == [("", "is the gate shut"), ("", "i think it is"), ("", "good")]
    write_transcript([doc], file := io.StringIO())
    assert len(file.getvalue().split("\n\n")) == 3


def test_it_ends_the_sentence(bundled):
    doc = bundled(make_doc(DIALOGUE, bundled, ReadOptions()))
    assert {4, 8} <= {sentence.start for sentence in doc.sents}


@pytest.mark.parametrize(
    "text",
    [
        *("we left", "우리는 떠났다", "大韓 민국", "新しいiPhone Proを買う"),
        *("今日は|雨です", "他说,|3点见", "私は|iPhone", "3|時", "วันนี้|ฝนตก", "好。|“走吧”"),
    ],
)
def test_blanks_between_pieces(text):
    assert needs_blank(*text.replace("|", " ").split()) == (" " in text)


def test_a_foreign_phrase_is_set_off():
    assert needs_blank("we flew to 東京", "and back")


@pytest.mark.parametrize(
    "cues",
    [
        ["- Is it shut?\n- It is."],
        ["-Is it shut?\n-It is."],
        ["Is it shut?\n– It is."],
        ["- Is it shut? - It is."],
        ["<i>- Is it shut?</i>", "<i>- It is.</i>"],
        [">> Is it", "shut? >> It is."],
        ["Is it shut? &gt;&gt; It is."],
        ["&gt;&gt;<00:00:00.200> Is it shut?", "&gt;&gt;&gt; It<00:00:01.500> is."],
    ],
)
@pytest.mark.parametrize("file", [srt, vtt])
def test_marks_start_turns(read, file, cues):
    doc = read(f"a.{file.__name__}", file(*cues))
    assert (doc.text, turns_of(doc)) == (
        "Is it shut? It is. ",
        [("", "Is it shut?"), ("", "It is.")],
    )


@pytest.mark.parametrize(
    "cues",
    [
        ["We had one aim", "- and we missed it."],
        ["We had one aim -", "- I think it was Bergen."],
        ["It was cold.", "-12 at night."],
        ["Bring these:", "- rope\n- oars."],
        ["It is x >> 2 in C."],
        ["Wait.", "-- Or not."],
    ],
)
def test_other_dashes_are_text(read, cues):
    doc = read("a.srt", srt(*cues))
    assert (doc.text.split(), turns_of(doc)) == (" ".join(cues).split(), [])


def test_a_number_can_be_an_answer(read):
    assert turns_of(read("a.srt", srt("-How many?\n-12."))) == [("", "How many?"), ("", "12.")]


def test_a_mark_ends_the_turn_of_a_label(read):
    doc = read("a.srt", srt(">> ODA: Ready?", ">> Yes."), speaker_lines=True)
    assert turns_of(doc) == [("ODA", "Ready?"), ("", "Yes.")]


@pytest.mark.parametrize("name", ["b.srt", "b.vtt"])
@pytest.mark.parametrize("first", ["Is it shut?", "I was about to"])
def test_turns_survive_subtitles(read, blank, tmp_path, name, first):
    write_docs([read("a.srt", srt((f">> {first}\n>> It is.", 0, 4)))], tmp_path / name)
    assert turns_of(next(read_docs(tmp_path / name, blank))) == [("", first), ("", "It is.")]


def test_names_in_most_cues_are_speakers_and_stay_in_srt(read):
    doc = read("a.vtt", vtt("Oda Moe: Ready?", "Eli: Yes.", "Quite.", "Oda Moe: Go."))
    assert turns_of(doc) == [("Oda Moe", "Ready?"), ("Eli", "Yes. Quite."), ("Oda Moe", "Go.")]
    write_srt([doc], file := io.StringIO())
    assert "Eli: Yes." in file.getvalue()
    assert turns_of(read("a.vtt", vtt("Step 1: Cut.", "Step 2: Fold."))) == []


def test_the_time_in_a_label_is_kept(read):
    text = "Oda: Ready?\n[14:02:11] Eli: Yes,\nI am.\nOda (14:02:20): Go.\nEli (2:03 PM): Gone."
    doc = read("a.txt", text, format="text", speaker_lines=True)
    assert times_of(doc) == [("Yes,\nI am.", 50531, 50540), ("Go.", 50540, 50540)]


def test_each_turn_has_its_own_first_person(bundled):
    pieces = [Piece(text, starts_turn=True) for text in ("I sold my boat. ", "I kept my van. ")]
    clusters = get_clusters(bundled(make_doc(pieces, bundled, ReadOptions())))
    assert [[mention.start for mention in cluster] for cluster in clusters] == [[0, 2], [5, 7]]
