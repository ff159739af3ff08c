import pytest
from spacy.tokens import Doc

from spacy_structpred.training.examples import make_example
from spacy_structpred.training.jackknife import jackknife
from tests.helpers import SMALL, annotation, train_components


def test_sets_all_three_kinds_of_tag(segparser):
    token = segparser("Nora bought a kettle she likes it")[4]
    assert (token.tag_, token.pos_, str(token.morph)) == ("PR", "PRON", "Gender=Fem|Person=3")


def test_guesses_an_unknown_word_from_its_context(segparser):
    assert segparser("Nora bought a telescope")[3].pos_ == "NOUN"


def test_needs_some_tags_to_train(blank):
    with pytest.raises(ValueError, match="no word in the data has a tag"):
        train_components([Doc(blank.vocab, ["no", "tags"])], {"perceptron_tagger": {}})


def test_jackknifed_tags_come_from_the_other_folds(blank, gold, tmp_path):
    gold[0][1].pos_ = "INTJ"  # No other document has this tag.
    tagger = blank.add_pipe("perceptron_tagger", config=SMALL)
    fresh, cached = ([make_example(blank, doc) for doc in gold] for _ in range(2))
    for examples in (fresh, cached):
        jackknife(tagger, examples, cache=tmp_path)
    assert fresh[0].predicted[1].pos_ == "VERB"
    assert len(list(tmp_path.iterdir())) == 1
    assert [annotation(eg.predicted) for eg in cached] == [annotation(eg.predicted) for eg in fresh]
