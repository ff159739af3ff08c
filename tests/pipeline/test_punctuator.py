"""The bundled punctuator, from Python and from the command line."""

import json
from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin

from spacy_structpred import join_docs
from spacy_structpred.formats import read_docs
from tests.support.helpers import (
    annotation,
    scores_of,
    starts_of,
    structpred,
    through_bytes,
    through_disk,
    through_pickle,
)
from tests.support.odd_words import WORDS

NAME = "perceptron_punctuator"
EDITED = "Yes, I met Anna in Paris on Monday. Did you see her?"
TALK = "yes i met anna in paris on monday did you see her"


def with_punctuator(**settings):
    nlp = spacy.load("spacy_structpred")
    nlp.add_pipe(NAME, config=settings)
    return nlp


@pytest.fixture(scope="module")
def nlp():
    return with_punctuator()


@pytest.fixture
def talk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = enumerate(TALK.split())
    rows = [{"word": word, "start": i / 2, "end": (i + 1) / 2} for i, word in words]
    Path("talk.json").write_text(json.dumps({"result": rows}))
    return "talk.json"


def test_marks_and_case_are_restored_beside_the_text(nlp, bundled):
    doc = nlp(TALK)
    assert (doc.text, doc._.readable) == (TALK, EDITED)
    assert [each._.readable for each in doc.sents] == EDITED.replace(". ", ".|").split("|")
    assert [(t._.true_case, t._.punct_after) for t in doc[:2]] == [("Yes", ","), ("I", "")]
    assert annotation(doc) == annotation(bundled(TALK))


@pytest.mark.parametrize(
    "text", [TALK.upper(), EDITED.lower(), "yes I met Anna in Paris on Monday did you see her"]
)
def test_only_what_is_missing_is_restored(nlp, text):
    assert nlp(text)._.readable == EDITED


@pytest.mark.parametrize(
    "text",
    [
        "Well I never liked Paris but eBay did. Really!",
        "Chapter One\n\nIt rained. “Who is there?” she asked (twice).\n\nNobody came.",
        "[Music]",
        "",
        " \n",
    ],
)
def test_edited_text_is_left_alone(nlp, text):
    assert nlp(text)._.readable == text


def test_addresses_and_the_insides_of_words_are_left_alone(nlp):
    readable = nlp("john@example.com sent the follow-up on example.org/paris didn't he")._.readable
    assert all(part in readable for part in ("john@example.com", "follow-up", "/paris", "didn't"))


@pytest.mark.parametrize("word", ["\N{MICRO SIGN}m", "ßig"])
def test_a_capital_never_makes_another_letter(nlp, word):
    assert nlp(f"{word} is a unit")._.readable[0] == word[0]


def test_it_keeps_to_given_sentences(nlp):
    starts = [i in (0, 4) for i in range(8)]
    doc = nlp(Doc(nlp.vocab, "we met the client in town last week".split(), sent_starts=starts))
    assert doc._.readable.strip() == "We met the client. In town last week."


def test_alone_it_parses_privately_and_sets_the_sentences(blank):
    blank.add_pipe(NAME)
    doc = blank(TALK)
    assert (doc._.readable, starts_of(doc)) == (EDITED, [0, 8])
    assert not doc.has_annotation("DEP")


def test_the_comma_bias():
    assert "," not in with_punctuator(comma_bias=-100)(TALK)._.readable
    assert with_punctuator(comma_bias=100)(TALK)._.readable.count(",") == 10


@given(st.lists(st.tuples(WORDS, st.booleans()), min_size=1, max_size=20))
def test_any_doc_keeps_its_words_and_agrees_with_its_sentences(nlp, tokens):
    doc = nlp(Doc(nlp.vocab, *map(list, zip(*tokens))))
    readable = doc._.readable
    assert readable == "".join(t._.true_case + t._.punct_after + t.whitespace_ for t in doc)
    assert all(t._.true_case.upper().casefold() == t.text.upper().casefold() for t in doc)
    for token in doc:
        if token._.punct_after in (".", "?"):
            assert not doc[token.i + 1 : token.sent.end].text.strip()
    assert nlp(doc)._.readable == readable


def test_the_result_outlasts_saving_cutting_joining_and_merging(nlp):
    doc = nlp(TALK)
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    assert next(DocBin().from_bytes(data).get_docs(nlp.vocab))._.readable == EDITED
    assert doc[8:].as_doc(copy_user_data=True)._.readable == "Did you see her?"
    assert join_docs([doc, doc])._.readable == f"{EDITED} {EDITED}"
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[6:8])
    assert (doc[6]._.true_case, doc[6]._.punct_after, doc._.readable) == ("on Monday", ".", EDITED)


@pytest.mark.parametrize("copy", [through_disk, through_bytes, through_pickle])
def test_a_saved_pipeline_gives_the_same(blank, copy, tmp_path):
    blank.add_pipe(NAME)
    assert copy(blank, tmp_path)(TALK)._.readable == EDITED


def test_threads_change_nothing(nlp):
    texts = [TALK[start:] for start in range(0, 40, 4)]
    threaded = with_punctuator(n_threads=2).pipe(texts)
    assert [doc._.readable for doc in threaded] == [nlp(text)._.readable for text in texts]


@pytest.mark.parametrize("format", ["text", "transcript", "srt", "vtt", "jsonl", "html"])
def test_the_flag_reaches_every_readable_format(talk, format):
    def written(*flags):
        output = structpred("annotate", talk, *flags, "--format", format).stdout
        return output.replace('"lemma": "Paris"', "")  # A lemma has its capital in any case.

    assert "Paris" in written("--punctuate")
    assert "Paris" not in written()


def test_subtitles_from_bare_words(talk, blank):
    structpred("annotate", talk, "--punctuate", "-o", "talk.srt")
    assert next(read_docs("talk.srt", blank)).text.split() == EDITED.split()


def test_the_flag_takes_settings(talk):
    setting = f"--components.{NAME}.comma_bias", -100
    assert structpred("annotate", talk, "--punctuate", *setting).stdout.startswith("Yes I met")


def test_resuming_notices_the_flag(talk):
    structpred("annotate", talk, "-o", "out.txt")
    structpred("annotate", talk, "-o", "out.txt", "--resume", "--punctuate")
    assert Path("out.txt").read_text().split() == EDITED.split()


def test_another_language_is_told_how_to_train_one(talk):
    spacy.blank("de").to_disk("german")
    result = structpred("annotate", talk, "--punctuate", "--model", "german", status=1)
    assert f"structpred train {NAME} TRAIN DEV -o DIR --lang de" in result.output


def test_it_is_scored_on_edited_text(nlp, tmp_path):
    nlp.to_disk(tmp_path / "model")
    (tmp_path / "gold.txt").write_text(EDITED.replace("Yes,", "Yes").replace("Paris", "paris"))
    scores = scores_of(tmp_path / "model", tmp_path / "gold.txt")
    assert [scores[key] for key in ("punct_p", "punct_r")] == pytest.approx([2 / 3, 1])
    assert [scores[key] for key in ("case_p", "case_r")] == pytest.approx([3 / 4, 1])
