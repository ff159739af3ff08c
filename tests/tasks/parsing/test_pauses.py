"""The silences between words as evidence for sentence boundaries."""

import numpy as np
import pytest
import spacy

from spacy_structpred.doc.arrays.pauses import LONGEST_PAUSE, pauses_before
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.tasks.parsing.model import evidence_of
from tests.support.helpers import SAMPLES, configured, starts_of
from tests.support.timed import spoken, timed_doc

OPENING = "good morning everyone thanks for coming to this meeting"
EITHER_WAY = [
    ("we finished the work", "last week we started again"),
    ("we finished the work last week", "we started again"),
]


def said(nlp, *phrases, pause=1.0):
    pieces = []
    for phrase in phrases:
        pieces += spoken(phrase, pieces[-1][2] + pause if pieces else 0)
    return timed_doc(nlp, *pieces)


def silences(doc):
    pauses = pauses_before(DocWords(doc))
    return (pauses - pauses[1])[1:].tolist()


@pytest.mark.parametrize("phrases", EITHER_WAY)
def test_a_pause_decides_what_the_words_leave_open(bundled, phrases):
    doc = bundled(said(bundled, f"{OPENING} {phrases[0]}", phrases[1]))
    assert list(doc.sents)[-1].text == phrases[1]


def test_a_hesitation_ends_no_sentence(bundled):
    assert starts_of(bundled(said(bundled, "we should really talk to the", "new client"))) == [0]


def test_a_weight_of_zero_ignores_the_times():
    nlp = configured("spacy_structpred", "doc_segparser", pause_weight=0)
    first, second = (starts_of(nlp(said(nlp, *phrases))) for phrases in EITHER_WAY)
    assert first == second == starts_of(nlp(" ".join(EITHER_WAY[0])))


@pytest.mark.parametrize("gap", [0, 0.5])
def test_an_even_pace_is_no_evidence(blank, gap):
    pieces = [
        (word, i * (1 + gap), i * (1 + gap) + 1) for i, word in enumerate(OPENING.split() * 9)
    ]
    evidence = evidence_of(pauses_before(DocWords(timed_doc(blank, *pieces))))
    assert evidence == pytest.approx(0, abs=0.01)


def test_the_longest_pause_of_a_slow_speaker_still_counts():
    evidence = evidence_of(np.array([0, -0.2, 0.1, -0.3, 0.4], np.float32))
    assert np.sign(evidence).tolist() == [0, -1, -1, -1, 1]


def test_silences_are_capped_and_overlaps_are_none(blank):
    times = [(0, 1), (1, 5), (2, 3), (4, 6), (6.5, 7), (60, 61)]
    doc = timed_doc(blank, *(("word", *each) for each in times))
    assert silences(doc) == pytest.approx([0, 0, 0, 0.5, LONGEST_PAUSE])


def test_nothing_is_known_inside_a_cue_or_beside_an_untimed_word(blank):
    doc = timed_doc(blank, ("it costs", 0, 1), ("40", None, None), ("now", 2, 3), ("yes", 4, 5))
    assert pauses_before(DocWords(doc)).nonzero()[0].tolist() == [4]


def test_the_margin_of_a_boundary_includes_its_pause():
    nlp = configured("spacy_structpred", "doc_segparser", boundary_margins=True)
    phrases = "the bus was late", "we walked home"
    short, long = (nlp(said(nlp, *phrases, pause=s))[4]._.boundary_margin for s in (0, 1))
    assert long > short + 0.5


def test_weights_of_the_first_release_keep_their_results():
    config = {"components.doc_segparser.pause_weight": 1000}
    nlp = spacy.load(SAMPLES / "format_1", exclude=["tokenizer", "vocab"], config=config)
    doc = said(nlp, "Nora bought", "a kettle she likes it")
    assert starts_of(nlp(doc)) == starts_of(nlp(doc.text)) == [0, 4]
