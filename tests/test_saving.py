import pytest
import spacy

from spacy_structpred.training.examples import make_example
from tests.helpers import annotation, through_bytes, through_disk, through_pickle, train_components

TEXT = "the lamp broke today Ken bought a new scarf and he likes it"
COMPONENTS = {"perceptron_tagger": {}, "doc_segparser": {}}


def model_bytes(nlp):
    return [component.to_bytes() for _, component in nlp.pipeline]


@pytest.mark.parametrize("copy", [through_disk, through_bytes, through_pickle])
def test_round_trips_are_exact(gold, tmp_path, copy):
    nlp = train_components(gold, COMPONENTS)
    loaded = copy(nlp, tmp_path)
    assert annotation(loaded(TEXT)) == annotation(nlp(TEXT))
    assert model_bytes(loaded) == model_bytes(nlp)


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


@pytest.mark.parametrize("name", ["perceptron_tagger", "swap_parser", "doc_segparser"])
def test_an_untrained_component_says_how_to_train_it(name, tmp_path):
    nlp = spacy.blank("de")
    nlp.add_pipe(name)
    with pytest.raises(ValueError, match=f"structpred train {name} .* --lang de"):
        through_disk(nlp, tmp_path)("Guten Tag")
