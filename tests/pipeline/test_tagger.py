import pytest
from spacy.tokens import Doc
from spacy.training import Example

from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.training.examples import make_example
from spacy_structpred.training.jackknife import jackknife
from tests.support.helpers import SMALL, annotation, train_components


def test_sets_all_three_kinds_of_tag(segparser):
    token = segparser("Nora bought a kettle she likes it")[4]
    assert (token.tag_, token.pos_, str(token.morph)) == ("PR", "PRON", "Gender=Fem|Person=3")


def test_guesses_an_unknown_word_from_its_context(segparser):
    assert segparser("Nora bought a telescope")[3].pos_ == "NOUN"


def test_needs_some_tags_to_train(blank):
    with pytest.raises(ValueError, match="no word in the data has a tag"):
        train_components([Doc(blank.vocab, ["no", "tags"])], {"perceptron_tagger": {}})


def test_jackknifed_tags_come_from_the_other_folds(blank, gold):
    """One document has a word and a tag of its own, which a tagger that saw it would learn."""
    gold[0] = Doc(blank.vocab, ["wow"] * 30, pos=["INTJ"] * 30)
    tagger = blank.add_pipe("perceptron_tagger", config=SMALL)
    examples = [make_example(blank, doc) for doc in gold]
    jackknife(tagger, examples)
    first, *others = ([token.pos_ for token in example.predicted] for example in examples)
    assert all(first) and "INTJ" not in first
    assert others == [[token.pos_ for token in doc] for doc in gold[1:]]
    assert not tagger.is_trained
    assert train_components(gold, {"perceptron_tagger": {}})("wow")[0].pos_ == "INTJ"


def test_jackknifing_never_writes_on_the_gold(blank, gold):
    gold[0] = Doc(blank.vocab, ["wow"] * 30, pos=["INTJ"] * 30)
    examples = [Example(doc, doc) for doc in gold]
    jackknife(blank.add_pipe("perceptron_tagger", config=SMALL), examples, epochs=1)
    assert examples[0].predicted[0].pos_ != gold[0][0].pos_ == "INTJ"


def test_the_jackknifes_cache_saves_the_training(blank, gold, tmp_path, monkeypatch):
    tagger = blank.add_pipe("perceptron_tagger", config=SMALL)
    fresh, cached = ([make_example(blank, doc) for doc in gold] for _ in range(2))
    jackknife(tagger, fresh, cache=tmp_path)
    monkeypatch.delattr(PerceptronPipe, "learn")
    jackknife(tagger, cached, cache=tmp_path)
    assert [annotation(eg.predicted) for eg in cached] == [annotation(eg.predicted) for eg in fresh]
    with pytest.raises(AttributeError, match="learn"):
        jackknife(tagger, [make_example(blank, doc) for doc in gold], cache=tmp_path, seed=1)


def test_without_overwrite_only_docs_that_lack_tags_get_them(blank):
    tagger = blank.add_pipe("perceptron_tagger", config={"overwrite": False})
    tagged, partly = (Doc(blank.vocab, ["Ida", "sings"], tags=["X", tag]) for tag in ("X", ""))
    docs = tagger.pipe([tagged, partly, blank.make_doc("Ida sings")])
    assert [doc[0].tag_ for doc in docs] == ["X", "NNP", "NNP"]
