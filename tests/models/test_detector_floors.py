"""The bundled disfluency detector keeps its scores, by the benchmark's measures."""

import pytest
import spacy

pytest.importorskip("bs4")  # The scripts that read the corpora need it.

from benchmarks import clean_read
from scripts import ami

ALLOWED_LOSS = 1.0


@pytest.fixture(scope="module")
def detector():
    nlp = spacy.blank("en")
    nlp.add_pipe("perceptron_disfluency")
    return nlp


def test_disfluencies_of_meetings(corpora, detector):
    reparanda, *_, all_that_goes = clean_read.on_meetings(detector, corpora, ami.HELD_BACK)
    assert float(reparanda[3]) >= 71.2 - ALLOWED_LOSS
    assert float(all_that_goes[3]) >= 86.6 - ALLOWED_LOSS


def test_edited_text_loses_under_one_word_in_2000(corpora, detector):
    rows = clean_read.on_edited_text(detector, corpora)
    assert max(float(rate) for row in rows for rate in row[2:]) < 1
