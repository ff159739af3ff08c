"""Text with some of its capitals, and captions with little else."""

import pytest
import spacy
from spacy.tokens import Doc

from spacy_structpred.doc.unediting import unedit
from spacy_structpred.text.casing import ALL_CAPITALS, FIRST_CAPITAL, in_pattern
from tests.support.helpers import annotation, through_bytes, through_disk, through_pickle

NAME = "perceptron_punctuator"
CAPTION = "WE MET ANNA IN BOSTON ON MONDAY. I'D LIKE TO GO BACK."
RECASED = "We met Anna in Boston on Monday. I'd like to go back."
HALF_CASED = "Our cousin moved to berlin and i call him on sunday."


def with_punctuator():
    nlp = spacy.load("spacy_structpred")
    nlp.add_pipe(NAME)
    return nlp


@pytest.fixture(scope="module")
def nlp():
    return with_punctuator()


@pytest.mark.parametrize(
    "text",
    [
        "Our cousin moved to Berlin and I call him on Sunday.",
        "They met Bill Gates in Chicago.",
        "Sorry, I'm late.",
    ],
)
def test_a_sentence_with_only_its_first_capital_gets_the_others(nlp, text):
    assert nlp(text.capitalize())._.readable == text


@pytest.mark.parametrize(
    "text",
    [
        "They polish the silver and the china.",
        "Part (i) is short, i.e. one line.",
        "Formats: PDF, CSV, XML.",
        "Tickers: AAPL MSFT GOOG.",
        "IBM AMD HPQ (all down).",
        "Teams: HR QA IT.",
        "The counter i grows by one.",
        "Divide each side by i and stop.",
        "NASA and ESA met the FBI, the CIA and the NSA.",
        "We saw London, Paris and Berlin in June. " * 3 + "The dish came from china.",
    ],
)
def test_case_that_is_meant_stays(nlp, text):
    assert nlp(text)._.readable == text


@pytest.mark.parametrize(
    "aside", ["", "[Music] ", "(a door slams) ", "Dr. Holm: ", "Guest 2: ", "Pilot (by radio): "]
)
def test_captions_in_capitals_get_ordinary_case(nlp, aside):
    assert nlp(aside + CAPTION)._.readable == aside + RECASED


def test_a_few_small_letters_do_not_hide_the_capitals(nlp):
    doc = nlp(f"{CAPTION} MR. McDONALD LIVED THERE IN THE 1990s.")
    assert doc._.readable == f"{RECASED} Mr. McDonald lived there in the 1990s."


def test_a_contraction_that_is_one_token_has_its_capital(nlp):
    doc = nlp(Doc(nlp.vocab, "WELL I'D SAY THAT I’VE WON".split()))
    assert [doc[i]._.true_case for i in (1, 4)] == ["I'd", "I’ve"]


def test_such_captions_are_annotated_as_lower_case_also_in_a_batch(bundled):
    def tags(doc):
        return [(token.tag_, token.dep_, token.ent_type_) for token in doc]

    texts = ["It rained.", f"[Music] {CAPTION}", "NASA and ESA met the FBI."]
    docs = list(bundled.pipe(texts))
    assert list(map(annotation, docs)) == [annotation(bundled(text)) for text in texts]
    assert tags(docs[1]) == tags(bundled(texts[1].lower()))


@pytest.mark.parametrize("copy", [through_disk, through_bytes, through_pickle])
def test_a_saved_pipeline_keeps_its_rules(blank, copy, tmp_path):
    punctuator = blank.add_pipe(NAME)
    assert copy(blank, tmp_path / "new")(HALF_CASED)._.readable != HALF_CASED
    punctuator.stored.revision = 0
    earlier = copy(blank, tmp_path / "old")
    for text in (HALF_CASED, f"[Music] {CAPTION}"):
        assert [token._.true_case for token in earlier(text)] == list(map(str, earlier(text)))


def test_the_turkish_i():
    assert in_pattern("izmir", FIRST_CAPITAL, has_dotted_i=True) == "İzmir"
    assert in_pattern("ılık", ALL_CAPITALS, has_dotted_i=True) == "ILIK"
    assert in_pattern("izmir", FIRST_CAPITAL) == "Izmir"
    for code, lower in (("tr", "ırmak"), ("az", "ırmak"), ("de", "irmak")):
        assert unedit(spacy.blank(code)("Irmak")).text == lower
    assert unedit(spacy.blank("tr")("İzmir Irmak")).text == "izmir ırmak"
