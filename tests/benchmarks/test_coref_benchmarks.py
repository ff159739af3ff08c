"""The measures of benchmarks/coreference, on annotation whose scores can be counted by hand."""

import re

import pytest

from benchmarks.coreference import (
    gap,
    gender_pairs,
    mistakes,
    novels,
    pdnc,
    replacements,
    speakers,
    winobias,
)
from benchmarks.coreference.casts import CASTS
from scripts.gap import Candidate, Passage
from scripts.litbank_quotes import Excerpt, Quote
from scripts.marked_text import MarkedText, Stretch
from spacy_structpred.doc.extensions.coref import register_coref_extensions
from spacy_structpred.doc.keys import QUOTES
from spacy_structpred.doc.offset_rows import DOUBTFUL, QUOTE_SPEAKERS


@pytest.fixture
def marked(blank):
    """Makes a Doc of a text in which `[Ann]1` is a mention of cluster 1."""
    register_coref_extensions()

    def make_doc(markup):
        text, clusters = "", {}
        for before, mention, number in re.findall(r"([^[]*)(?:\[(.*?)\](\d))?", markup):
            start = len(text := text + before)
            if mention:
                clusters.setdefault(number, []).append(Stretch(start, len(text := text + mention)))
        return MarkedText("", text, list(clusters.values())).to_doc(blank)

    return make_doc


@pytest.fixture
def predicting(blank, monkeypatch):
    """Makes a pipeline that answers with these Docs."""

    def make_pipeline(*docs):
        monkeypatch.setattr(blank, "pipe", lambda inputs: iter(docs))
        return blank

    return make_pipeline


def place(text, words):
    return Stretch(text.index(words), text.index(words) + len(words))


def test_a_mistake_is_counted_by_what_stood_before_the_mention(marked, predicting):
    gold = marked("[Ann]1 met [Bo]2 . [She]1 saw [him]2 . It rained on [her]1 and [her]1 hat")
    found = marked("[Ann]1 met [Bo]2 . [She]1 saw him . [It]2 rained on [her]2 and her hat")
    assert mistakes.score(predicting(found), [gold]) == {
        mistakes.NEEDLESS: 1 / 4,
        mistakes.MISSES_ONE: 1 / 4,
        mistakes.MISSES_SEVERAL: 2 / 4,
    }


def test_gap_needs_a_mention_that_is_headed_in_the_name(marked, predicting):
    docs = [
        marked("[Ann]1 met Eve and [she]1 left"),
        marked("[Ann]1 met [Eve]1 and [she]1 left"),
        marked("[Friends of Ann]1 met Eve and [she]1 left"),  # Unparsed, the first word heads.
    ]
    passages = [
        Passage("", text, place(text, "she"), candidates)
        for text in (doc.text for doc in docs)
        for candidates in [[Candidate(place(text, name), name == "Ann") for name in ("Ann", "Eve")]]
    ]
    scores = gap.score(predicting(*docs), passages)
    assert scores["Precision"] == scores["Recall"] == pytest.approx(2 / 3)
    assert (scores["Feminine F1"], scores["Masculine F1"]) == (scores["F1"], 0)


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        (0, [("He", "The lad", "the lass"), ("She", "The lass", "the lad")]),
        (1, [("She", "the lass", "The lad"), ("He", "the lad", "The lass")]),
    ],
)
def test_a_couple_comes_in_both_orders(position, expected):
    cases = gender_pairs.cases([("the lad", "the lass")], position)
    assert [tuple(text[slice(*part)] for part in parts) for text, *parts in cases] == expected


def test_a_pronoun_that_is_linked_to_both_people_is_wrong(marked, predicting):
    docs = [
        marked("Tom met [Ann]1. [She]1 left"),
        marked("[Tom]1 met [Ann]1. [She]1 left"),
        marked("Tom met Ann. She left"),
    ]
    text = docs[0].text
    case = gender_pairs.Case(text, *(place(text, word) for word in ("She", "Ann", "Tom")))
    assert gender_pairs.accuracy(predicting(*docs), 3 * [case]) == pytest.approx(1 / 3)


def test_a_name_is_found_whole():
    text = "But Jane saw Miss\nLee. Mrs. Lee's son knew Lady Ann de Vere.\n\nChapter\n\nLee left."
    found = list(novels.names_in(text))
    assert [name for name, _ in found] == [
        *("Jane", "Miss Lee", "Mrs. Lee", "Lady Ann de Vere", "Chapter", "Lee")
    ]
    assert all(text[slice(*stretch)].split() == name.split() for name, stretch in found)


def test_every_name_of_a_cast_can_be_found_and_has_one_bearer():
    for cast in CASTS.values():
        names = [name for character in cast for name in character]
        assert len(cast) == 10 and len(set(names)) == len(names)
        assert [name for name, _ in novels.names_in(", ".join(names))] == names


def test_a_novel_with_a_scattered_and_a_merged_character(marked):
    doc = marked(
        "[Ann]1, [Ann]1, [Annie]2, Ann, [Tom]1, [Tom]1, [Eve]3, [Miss Tom]3: "
        "[she]1, [her]1, [he]1, him"
    )
    scores = novels.score_doc(doc, [["Ann", "Annie"], ["Tom"], ["Eve"]])
    assert [character.largest_share for character in scores.characters] == [0.5, 1, 1]
    assert scores.characters[0].strays == {"Annie": 1, "Ann": 1}
    assert scores.merged == [("Ann", "Tom")]
    assert scores.wrong_gender == 1 / 4
    recall, precision = 4.5 / 7, 5 / 7
    assert scores.names_b_cubed == pytest.approx(2 * recall * precision / (recall + precision))


def test_a_speaker_can_be_right_while_its_main_mention_is_wrong(marked, predicting):
    gold = marked("[Ann]1 met [Eve]2. “Hi,” [she]2 said. “Yes.” “No.”")
    doc = marked("[Ann]1 met Eve. “Hi,” [she]1 said. “Yes.” “No.”")
    hi, yes, no = (place(doc.text, quote) for quote in ("“Hi,”", "“Yes.”", "“No.”"))
    doc.spans[QUOTES] = [doc.char_span(*hi), doc.char_span(*yes)]
    QUOTE_SPEAKERS.set(doc, [[*hi, *place(doc.text, "she")]])
    quotes = [Quote(hi, 1), Quote(yes, 0), Quote(no, 1)]
    scores = speakers.score(predicting(doc), [Excerpt(gold, quotes)])
    assert list(scores.values()) == pytest.approx([1 / 3, 0, 2 / 3])


def test_a_doubtful_pronoun_costs_coverage_and_no_precision(marked, predicting):
    gold = marked("[Ann]1 met [Eve]2: [she]1 gave [her]2 [hers]1, and it rained")
    doc = marked("[Ann]1 met Eve: [she]1 gave [her]1 [hers]1, and it rained")
    nlp = predicting(doc)
    assert replacements.score(nlp, [gold]) == {"Precision": 2 / 3, "Coverage": 3 / 4}
    DOUBTFUL.set(doc, [list(place(doc.text, "her"))])
    assert replacements.score(nlp, [gold]) == {"Precision": 1, "Coverage": 2 / 4}


def test_winobias_marks_an_occupation_and_its_first_pronoun():
    text, *parts = winobias.parse_case("We paid [the clerk] and thanked [her] for [her] help.")
    assert text == "We paid the clerk and thanked her for her help."
    assert parts == [place(text, "the clerk"), place(text, "her")]


def test_a_speakers_cluster_stands_for_the_character_whose_names_it_has(marked):
    doc = marked("[Ann]1 met [Miss Lee]1 and [Eve]2. “Hi,” [she]1 said. “Yes,” [he]3 said. Annie")
    hi, yes = (place(doc.text, quote) for quote in ("“Hi,”", "“Yes,”"))
    doc.spans[QUOTES] = [doc.char_span(*hi), doc.char_span(*yes)]
    nameless = doc.text.index(" he ") + 1
    QUOTE_SPEAKERS.set(doc, [[*hi, *place(doc.text, "she")], [*yes, nameless, nameless + 2]])
    cast = [pdnc.Character("Ann", ["Miss Lee", "Annie"], ""), pdnc.Character("Eve", [], "")]
    quotes = [pdnc.Quote(hi, "Ann", "Anaphoric"), pdnc.Quote(yes, "Eve", "Implicit")]
    outcome = pdnc.judge(doc, pdnc.Novel("story", doc.text, cast, quotes))
    assert outcome.quotes == [("Anaphoric", True), ("Implicit", False)]
    recall = (2 / 3 + 2 / 3 + 1 / 3 + 1) / 4
    assert outcome.names_b_cubed == pytest.approx(2 * recall / (1 + recall))
