import pytest
import spacy

from spacy_structpred.training.examples import make_example
from tests.support import toy
from tests.support.helpers import (
    full_annotation,
    through_bytes,
    through_disk,
    through_pickle,
    train_components,
)

TEXT = "the lamp broke today Ken bought a new scarf and he likes it"
WORD_COMPONENTS = ("perceptron_lemmatizer", "perceptron_ner")
COMPONENTS = {name: {} for name in ("perceptron_tagger", "doc_segparser", *WORD_COMPONENTS)}


@pytest.fixture
def gold(gold):
    return toy.with_lemmas_and_entities(gold)


def model_bytes(nlp):
    return [component.to_bytes() for _, component in nlp.pipeline]


@pytest.mark.parametrize("copy", [through_disk, through_bytes, through_pickle])
def test_round_trips_are_exact(gold, tmp_path, copy):
    nlp = train_components(gold, COMPONENTS)
    loaded = copy(nlp, tmp_path)
    assert full_annotation(loaded(TEXT)) == full_annotation(nlp(TEXT))
    assert model_bytes(loaded) == model_bytes(nlp)


@pytest.mark.parametrize("copy", [through_disk, through_bytes, through_pickle])
@pytest.mark.parametrize("name", WORD_COMPONENTS)
def test_bundled_weights_are_saved_too(blank, tmp_path, name, copy):
    blank.add_pipe(name)
    doc = copy(blank, tmp_path)(TEXT)
    assert full_annotation(doc) == full_annotation(blank(TEXT))
    assert doc.ents or doc[0].lemma


def test_predicting_and_saving_leave_training_alone(gold):
    results = []
    for is_interrupted in (False, True):
        nlp = train_components(gold, COMPONENTS, epochs=1)
        if is_interrupted:
            nlp(TEXT)
            nlp.to_bytes()
        nlp.update([make_example(nlp, doc) for doc in gold])
        results.append(model_bytes(nlp))
    assert results[0] == results[1]


@pytest.mark.parametrize("name", ["swap_parser", *COMPONENTS])
def test_an_untrained_component_says_how_to_train_it(name, tmp_path):
    nlp = spacy.blank("de")
    nlp.add_pipe(name)
    with pytest.raises(ValueError, match=f"structpred train {name} .* --lang de"):
        through_disk(nlp, tmp_path)("Guten Tag")
