import pytest
from spacy.tokens import Doc
from spacy.training import Example

from spacy_structpred.pipeline.scorers import score_parses


def parsed(vocab, text, heads, deps):
    return Doc(vocab, text.split(), heads=heads, deps=deps.split())


def test_las_counts_punctuation_and_ignores_subtypes(blank):
    gold = parsed(blank.vocab, "a b . c d", [1, 1, 1, 3, 3], "nsubj:pass ROOT punct ROOT obj")
    found = parsed(blank.vocab, "a b . c d", [1, 1, 2, 3, 3], "nsubj ROOT ROOT ROOT obl")
    assert score_parses([Example(found, gold)]) == pytest.approx(
        {"dep_uas": 0.8, "dep_las": 0.6, "boundary_p": 0.5, "boundary_r": 1, "boundary_f": 2 / 3}
    )


def test_other_tokens_are_matched_by_their_characters(blank):
    gold = parsed(blank.vocab, "we e - mail it", [3, 3, 3, 3, 3], "nsubj compound punct ROOT obj")
    found = parsed(blank.vocab, "we e- mail it", [2, 2, 2, 2], "nsubj compound ROOT obj")
    assert score_parses([Example(found, gold)])["dep_las"] == pytest.approx(2 * 3 / (5 + 4))
