"""The bundled weights keep their scores on development sets, by the benchmarks' measures."""

import pytest

from benchmarks import entities, recognised, speech
from benchmarks.corpora import TREEBANKS
from spacy_structpred.formats import strip
from spacy_structpred.training.evaluation import evaluate, evaluate_punctuation

# Scores do not vary from run to run. This is room for retraining, and for mending a rule.
ALLOWED_LOSS = 1.0


def assert_keeps(scores, measure, percent):
    assert 100 * scores[measure] >= percent - ALLOWED_LOSS


@pytest.fixture(scope="module")
def gum(corpora, bundled):
    return TREEBANKS["ontogum"].read(corpora, "dev", bundled)


@pytest.fixture(scope="module")
def on_gum(gum, bundled):
    stripped = [strip(doc) for doc in gum]
    return {"edited": evaluate(bundled, gum), "stripped": evaluate(bundled, stripped)}


@pytest.fixture(scope="module")
def punctuator():
    return speech.load_with_punctuator("spacy_structpred")


@pytest.mark.parametrize(
    ("measure", "edited", "stripped"),
    [
        ("pos_acc", 97.8, 96.7),
        ("tag_acc", 97.4, 96.5),
        ("morph_acc", 94.0, 92.9),
        ("lemma_acc", 98.2, 97.2),
        ("dep_las", 89.2, 85.5),
        ("boundary_f", 96.7, 72.5),
        ("coref_conll", 63.0, 60.2),
    ],
)
def test_gum(on_gum, measure, edited, stripped):
    assert_keeps(on_gum["edited"], measure, edited)
    assert_keeps(on_gum["stripped"], measure, stripped)


@pytest.mark.parametrize(
    ("spelling", "percent"), [("As it is", 70.7), ("Also without punctuation", 67.7)]
)
def test_entities_in_web_text(corpora, bundled, spelling, percent):
    gold = map(entities.SPELLINGS[spelling], entities.read_gold(corpora))
    assert_keeps(entities.entity_scores(bundled, [doc for doc in gold if doc]), "ents_f", percent)


def test_punctuation_of_talks(corpora, punctuator):
    words = speech.talks(corpora)
    scores = speech.scores([(words, punctuator(speech.as_doc(punctuator, words)))])
    assert_keeps(scores, "Punctuation F1", 61.8)
    assert_keeps(scores, "Boundary F1", 71.2)


def test_spoken_numbers(corpora, punctuator):
    probes = [probe for each in recognised.probes_by_kind().values() for probe in each]
    alone, _ = recognised.shares_whole(punctuator, probes, speech.talks(corpora))
    assert alone >= 0.97


def test_a_lapse_is_nearly_as_good_as_bare_text(corpora, punctuator):
    rows = recognised.lapse_rows(punctuator, speech.talks(corpora)[:20_000])
    assert all(float(in_lapse) > 0.8 * float(in_bare_text) for _, in_lapse, in_bare_text in rows)


def test_marks_and_capitals_of_gum(gum, punctuator):
    scores = evaluate_punctuation(punctuator, gum)
    assert_keeps(scores, "punct_f", 61.0)
    assert_keeps(scores, "case_f", 76.5)
