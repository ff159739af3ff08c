"""A stretch without marks inside a punctuated text, as Whisper leaves them."""

import pytest
import spacy

from tests.support.helpers import through_disk

BEFORE, AFTER = "Thanks for coming, everyone. ", " So, let's get started."
# It is shorter than the runs that revision 1 takes for lapses, and it starts with a capital.
LAPSE = (
    "We spent most of last year on the new warehouse it took much longer than we expected "
    "i want to thank the team for their patience."
)


@pytest.fixture
def nlp():
    nlp = spacy.load("spacy_structpred", exclude=["latent_coref", "ner"])
    nlp.add_pipe("perceptron_punctuator")
    return nlp


def test_it_gets_its_sentences_and_its_marks(nlp):
    doc = nlp(BEFORE + LAPSE + AFTER)
    assert [sentence[0].lower_ for sentence in doc.sents] == ["thanks", "we", "it", "i", "so"]
    restored = LAPSE.replace(" it ", ". It ").replace(" i ", ". I ")
    assert doc._.readable == BEFORE + restored + AFTER


def test_a_long_sentence_without_commas_is_no_lapse(nlp):
    steps = " and then ".join(7 * ["to the farm at the end of the long road"])
    text = f"{BEFORE}The letter was carried {steps}.{AFTER}"
    assert len(steps.split()) > 60
    assert nlp(text)._.readable == text


def test_a_saved_punctuator_keeps_the_rule_that_it_had(nlp, tmp_path):
    nlp.get_pipe("perceptron_punctuator").stored.revision = 1
    assert not any(token._.punct_after for token in through_disk(nlp, tmp_path)(BEFORE + LAPSE))
