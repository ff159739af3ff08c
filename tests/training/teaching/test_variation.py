"""The ways in which a passage is written for the student."""

from functools import partial
from random import Random

import numpy as np
import pytest

pytest.importorskip("num2words")

from spacy_structpred.context.layout import LAST_WORD
from spacy_structpred.text.casing import CAPITALISED
from spacy_structpred.text.gaps import Gap
from spacy_structpred.text.marks import MARKS, STOP
from spacy_structpred.training.teaching import layouts, lost_case, lost_marks, variation
from spacy_structpred.training.teaching.batches import Vocabulary, batches_of
from spacy_structpred.training.teaching.labelled_text import UNKNOWN, new_words
from spacy_structpred.training.teaching.lessons import plan_lessons
from spacy_structpred.training.teaching.numbers import Numbers

ENGLISH = Numbers("en")


def arcs_and_sentences(words):
    """The head and the sentence of each of the passage's own words, but for its numbers."""
    heads, numbers = words["syntax"]["head"], words["entity"]
    is_number = words["syntax"]["tag"]["choices"][:, 0] == 1
    places = ((heads["chances"][:, 0] > 0) & ~words["is_punctuation"] & ~is_number).nonzero()[0]
    columns = numbers[places], numbers[places + heads["choices"][places, 0]]
    return np.column_stack([*columns, np.cumsum(words["starts_sentence"])[places]]).tolist()


def one_sentence(text):
    words = new_words(text.split())
    words["gap"], words["starts_sentence"][0] = Gap.SPACE, True
    return words


@pytest.mark.parametrize(
    "vary",
    [
        *variation.LAYOUTS,
        layouts.wrapped,
        lost_marks.without_punctuation,
        lost_marks.with_lapses,
        lost_case.half_cased,
        ENGLISH.spoken,
        ENGLISH.with_codes,
        partial(variation.varied, mix=variation.MOSTLY_EDITED, numbers=ENGLISH),
        partial(variation.varied, mix=variation.TRANSCRIBED, numbers=ENGLISH),
    ],
    ids=lambda function: getattr(function, "__name__", "varied"),
)
def test_a_variation_keeps_the_trees_and_the_sentences(passage, vary):
    passage["syntax"]["tag"]["choices"][passage["form"] == "3", 0] = 1
    before = passage.copy()
    variants = [vary(passage, Random(seed)) for seed in range(40)]
    assert all(arcs_and_sentences(each) == arcs_and_sentences(before) for each in variants)
    assert any(each["form"].tolist() != before["form"].tolist() for each in variants)
    assert (passage == before).all()


def restored(words):
    return "".join(form + MARKS[mark] for form, mark in zip(words["form"], words["mark"])).lower()


def test_the_marks_that_are_taken_away_are_to_be_learned(passage):
    words = lost_marks.without_punctuation(passage, Random(0))
    assert not words["is_punctuation"].any()
    assert restored(words) == "".join(passage["form"]).lower()


def test_a_word_loses_the_full_stop_that_ends_its_sentence():
    bare = lost_marks.without_punctuation(one_sentence("Am 3. Mai 1854."), Random(0))
    assert (bare["form"].tolist(), bare["mark"][-1]) == (["Am", "3.", "Mai", "1854"], STOP)


def test_only_a_lapse_has_marks_to_be_learned(passage):
    variants = [lost_marks.with_lapses(passage, Random(seed)) for seed in range(40)]
    assert {restored(words) for words in variants} == {"".join(passage["form"]).lower()}
    assert any(STOP in words["mark"] and "." in words["form"] for words in variants)


def test_a_name_that_lost_its_capital_is_to_get_it_back(passage):
    words = np.concatenate([lost_case.half_cased(passage, Random(seed)) for seed in range(9)])
    assert set(words["case"][words["form"] == "nora"]) == {CAPITALISED}
    assert set(words["case"][words["form"] == "Nora"]) == {UNKNOWN}


@pytest.mark.parametrize(
    ("lang", "written", "spoken"),
    [
        ("en", "in 1871", "in eighteen seventy one"),
        ("de", "2.000 €", "zweitausend Euro"),
        ("de", "3,5", "drei Komma fünf"),
        ("en", "$ 4.5 million more", "four point five million dollars more"),
        ("en", "$ 20 or 7 %", "twenty dollars or seven percent"),
        ("en", "at 9:00 on the 3rd", "at nine on the third"),
        ("en", "12,000 by 10:45", "twelve thousand by ten forty five"),
        ("en", "the 1990s and 007", "the 1990s and 007"),
        ("de", "um 21 Uhr", "um einundzwanzig Uhr"),
        ("xx", "in 1871 for $ 5", "in 1871 for $ 5"),
    ],
)
def test_numbers_as_they_are_spoken(lang, written, spoken):
    variants = (Numbers(lang).spoken(one_sentence(written), Random(seed)) for seed in range(9))
    assert spoken in {" ".join(words["form"]) for words in variants}


def test_the_words_of_a_number_are_one_entity():
    words = one_sentence("in 1871")
    words["entity"] = 0, 3
    assert ENGLISH.spoken(words, Random(0))["entity"].tolist() == [0, 3, 4, 4]


def test_some_windows_end_a_text_inside_a_sentence(passage):
    shard = np.tile(passage, 300)
    shard["starts_passage"][::880] = True
    mix = {variation.Marks.ALL: 1}
    batches = batches_of([(shard, mix)], Vocabulary.of([shard]), ENGLISH, 0)
    last_words = np.concatenate([batch.words[:, -1] for batch in batches])
    ends_text = np.concatenate([batch.rows[:, -1, -1] for batch in batches]) >= LAST_WORD
    is_cut = np.isin(last_words["form"], ["Nora", "ordered", "they"])
    assert 0 < ends_text[is_cut].mean() < 0.5 < ends_text[last_words["form"] == "?"].mean()


@pytest.mark.parametrize(("n_taught", "n_untaught"), [(1, 0), (4, 0), (3, 1), (2, 7)])
def test_each_pass_has_every_taught_shard(n_taught, n_untaught):
    taught, untaught = list(range(n_taught)), list(range(10, 10 + n_untaught))
    pairs = [lesson.args[:2] for lesson in plan_lessons(taught, untaught, 3, None, "en")]
    n_first = (n_untaught + 1) // 2
    assert {shard for pair in pairs[:n_first] for shard in pair} == set(untaught)
    for one_pass in np.split(np.array(pairs[n_first:]), 3):
        assert set(one_pass.flat) >= set(taught) >= set(one_pass[:, 0])
