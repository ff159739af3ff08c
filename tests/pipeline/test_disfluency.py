import io
import json

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_structpred import join_docs
from spacy_structpred.formats import read_docs, read_result, write_docs, write_html, write_srt
from tests.support.helpers import structpred, through_bytes, through_disk, through_pickle
from tests.support.odd_words import ODD

DETECTOR, PUNCTUATOR = "perceptron_disfluency", "perceptron_punctuator"
SAID = "um we we sold uh twenty five boats in the in the spring"
SHOWN = "We sold 25 boats in the spring."


def pipeline(*factories):
    nlp = spacy.load("spacy_structpred", exclude=["latent_coref", "ner"])
    for factory in factories:
        nlp.add_pipe(factory, config={"numbers": True} if factory == PUNCTUATOR else {})
    return nlp


@pytest.fixture(scope="module")
def nlp():
    return pipeline(DETECTOR, PUNCTUATOR)


@pytest.fixture(scope="module")
def alone():
    nlp = spacy.blank("en")
    nlp.add_pipe(DETECTOR)
    return nlp


@pytest.mark.parametrize("order", [(DETECTOR, PUNCTUATOR), (PUNCTUATOR, DETECTOR)])
def test_a_clean_read_in_either_order(order):
    doc = pipeline(*order)(SAID)
    assert (doc.text, doc._.readable) == (SAID, SHOWN)
    assert [token.i for token in doc if token._.is_disfluent] == [0, 1, 4, 8, 9]


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("Um, it's, it's a good plan.", "It's a good plan."),
        ("We have, uh, three options.", "We have three options."),
        ("Yes, um, I agree.", "Yes, I agree."),
        ("I th- I think we should, you know, wait.", "I think we should wait."),
        ("i think the the plan is fine", "i think the plan is fine"),
    ],
)
def test_it_needs_no_other_component(alone, said, shown):
    assert alone(said)._.readable == shown


@pytest.mark.parametrize("opening", ["", "um uh "])
@pytest.mark.parametrize(
    "text",
    [
        "i know that that is true",
        "it was very very good",
        "do you know him",
        "the market is as you know very slow",
        "we will let you know next week",
        "she had had enough by then",
        "the number is five five five one one two",
        "it was in twenty twenty",
        "we meet at three p m my friend",
        "mm-hmm that is right",
        "our r and d expenses grew",
        "she works in the ER as a nurse",
        "we saw two- and three-bedroom flats",
        'she said "um" twice',
    ],
)
def test_what_is_meant_stays(alone, opening, text):
    assert alone(opening + text)._.readable == text


@pytest.mark.parametrize("text", ["", " \n", "...", "uh", "-", "a-", *ODD])
def test_any_text(nlp, text):
    doc = nlp(text)
    assert "".join(sentence._.readable.strip() for sentence in doc.sents) in doc._.readable


def test_a_user_can_correct_it(nlp):
    doc = nlp("well it's it's good")
    assert doc._.readable == "Well, it's good."
    doc[0]._.is_disfluent = True
    assert doc._.readable == "It's good."
    doc[1]._.is_disfluent = doc[2]._.is_disfluent = False
    assert doc._.readable.lower().count("it's") == 2


@pytest.mark.parametrize("through", [through_disk, through_bytes, through_pickle])
def test_a_saved_pipeline(nlp, through, tmp_path):
    assert through(nlp, tmp_path)(SAID)._.readable == SHOWN


def test_a_doc_keeps_its_clean_read(nlp, tmp_path):
    doc = nlp(SAID)
    write_docs([doc], tmp_path / "talk.jsonl")
    (read,) = read_docs(tmp_path / "talk.jsonl", nlp)
    (loaded,) = DocBin(docs=[doc], store_user_data=True).get_docs(nlp.vocab)
    part = doc[:].as_doc(copy_user_data=True)
    assert {each._.readable for each in (read, loaded, part)} == {SHOWN}
    assert join_docs([doc, doc])._.readable == f"{SHOWN} {SHOWN}"
    assert json.loads((tmp_path / "talk.jsonl").read_text())["sentences"][0]["readable"] == SHOWN


def test_the_page_and_the_subtitles_show_it_at_the_right_times(nlp):
    words = [
        {"word": w, "start": 5 + i / 2, "end": 5.5 + i / 2} for i, w in enumerate(SAID.split())
    ]
    doc, page, subtitles = nlp(read_result(words, nlp)), io.StringIO(), io.StringIO()
    write_html([doc], page)
    write_srt([doc], subtitles)
    assert SHOWN in page.getvalue()
    assert subtitles.getvalue() == f"1\n00:00:06,000 --> 00:00:12,000\n{SHOWN}\n\n"


def test_a_turn_of_fillers_leaves_no_trace(tmp_path):
    (path := tmp_path / "call.txt").write_text("Ann: um shall we uh start\nBob: um\nAnn: okay\n")
    options = "--speaker-lines", "--clean", "--punctuate", "--format", "transcript"
    assert structpred("annotate", path, *options).stdout == "Ann: Shall we start?\n\nAnn: Okay.\n"


def test_threads_give_the_same(tmp_path):
    records = (json.dumps({"text": f"{SAID} {number}"}) for number in range(6))
    (path := tmp_path / "talks.jsonl").write_text("\n".join(records))
    options = "--clean", "--numbers", "--batch-size", 1, "--threads"
    one, two = (structpred("annotate", path, *options, n).stdout for n in (1, 2))
    assert one == two
    assert one.count("We sold 25 boats") == 6


def test_a_language_without_weights_or_number_words(tmp_path):
    spacy.blank("fi").to_disk(tmp_path)
    result = structpred("annotate", "--model", tmp_path, "--clean", stdin="no niin", status=1)
    assert "structpred train perceptron_disfluency" in result.stderr
    with pytest.raises(ValueError, match="numbers cannot be read in the language 'fi'"):
        spacy.blank("fi").add_pipe(PUNCTUATOR, config={"numbers": True})
