import pytest
import spacy
from spacy.attrs import NORM, ORTH, SPACY

from spacy_structpred.doc import tokenizer_cache
from spacy_structpred.files.options import ReadOptions

TEXT = "I don't know.\n\n“Mr. Berg's well-known boats (U.S.) can't,” he said; boats sail :) gonna"


@pytest.mark.parametrize("room", [3, 100])
def test_the_tokens_are_those_of_spacy(room, monkeypatch):
    monkeypatch.setattr(tokenizer_cache, "_MOST_STRETCHES", room)
    nlp = spacy.blank("en")
    tokenize = ReadOptions().tokenizer(nlp)
    rows = [each(TEXT).to_array([ORTH, NORM, SPACY]) for each in (tokenize, spacy.blank("en"))]
    assert rows[0].tolist() == rows[1].tolist()
    assert len(tokenizer_cache._FILLERS[nlp]._shown) <= room


def test_the_rules_run_once_for_a_word_after_a_special_case():
    nlp, asked = spacy.blank("en"), []
    nlp.tokenizer.token_match = asked.append
    tokenize = ReadOptions().tokenizer(nlp)
    tokenize("don't wobble, or topple")
    assert "topple" in asked
    asked.clear()
    tokenize("don't topple or wobble,")
    assert asked == []


def test_a_later_rule_counts():
    nlp = spacy.blank("en")
    tokenize = ReadOptions().tokenizer(nlp)
    assert len(tokenize("gimme that")) == 2
    nlp.tokenizer.add_special_case("gimme", [{ORTH: "gim"}, {ORTH: "me"}])
    assert len(tokenize("gimme that")) == 3
