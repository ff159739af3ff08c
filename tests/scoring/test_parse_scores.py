import pytest
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example

from spacy_structpred.scoring.scorers import score_parser, score_parses, score_tags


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


def test_whole_sentences_are_scored_as_spacy_does(blank):
    gold = parsed(blank.vocab, "a b c d e", [0, 0, 2, 3, 3], "ROOT obj ROOT ROOT obj")
    found = parsed(blank.vocab, "a b c d e", [0, 0, 2, 2, 2], "ROOT obj ROOT obj obj")
    examples = [Example(found, gold)]
    expected = Scorer.score_spans(examples, "sents")
    scores = score_parser(examples)
    assert [scores[f"sents_{x}"] for x in "prf"] == pytest.approx(
        [expected[f"sents_{x}"] for x in "prf"]
    )
    assert scores["dep_las_per_type"]["obj"] == pytest.approx({"p": 1 / 3, "r": 0.5, "f": 0.4})


@pytest.mark.parametrize(("n_tagged", "accuracy"), [(0, None), (1, None), (20, 0.0)])
def test_a_column_with_only_a_stray_value_has_no_score(blank, n_tagged, accuracy):
    words, pos = ["a"] * 40, ["X"] * 40
    gold = Doc(blank.vocab, words, pos=pos, tags=["odd"] * n_tagged + [""] * (40 - n_tagged))
    scores = score_tags([Example(Doc(blank.vocab, words, pos=pos, tags=["T"] * 40), gold)])
    assert scores == {"pos_acc": 1, "tag_acc": accuracy, "morph_acc": None}
