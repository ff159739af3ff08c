import pickle
import runpy

import pytest

from examples import chunker
from spacy_structpred import Perceptron

EXAMPLES = list(map(chunker.example, chunker.SENTENCES))
WORDS = "a small cat found the old key".split()


def test_the_example_runs(capsys):
    runpy.run_path(chunker.__file__, run_name="__main__")
    assert capsys.readouterr().out == "['a small cat', 'the old key']\n"


def test_saving_is_exact(tmp_path):
    model = Perceptron(chunker.Chunking())
    model.train(EXAMPLES)
    model.to_disk(tmp_path / "model.bin")
    loaded = Perceptron(chunker.Chunking()).from_disk(tmp_path / "model.bin")
    assert (
        loaded.n_best(WORDS)
        == pickle.loads(pickle.dumps(model)).n_best(WORDS)
        == model.n_best(WORDS)
    )
    assert model.n_best(WORDS)[0][1] == model.predict(WORDS)


@pytest.mark.parametrize(
    "method",
    [
        "start",
        "is_final",
        "permissible",
        "apply",
        "oracle",
        "features",
        "loss",
        "signature",
        "output",
    ],
)
def test_an_exception_arrives_as_itself(method, monkeypatch):
    error = LookupError(method)

    def fail(*arguments):
        raise error

    monkeypatch.setattr(chunker.Chunking, method, fail)
    with pytest.raises(LookupError) as caught:
        Perceptron(chunker.Chunking()).train(EXAMPLES)
    assert caught.value is error


@pytest.mark.parametrize(
    ("method", "result", "message"),
    [
        ("oracle", [99], "99 is not permissible"),
        ("oracle", [], "no move"),
        ("loss", float("nan"), "not negative"),
        ("features", [{"a", "b"}], "A feature is a string"),
    ],
)
def test_a_broken_contract_is_named(method, result, message, monkeypatch):
    monkeypatch.setattr(chunker.Chunking, method, lambda *arguments: result)
    with pytest.raises((ValueError, TypeError), match=message):
        Perceptron(chunker.Chunking()).train(EXAMPLES)


class ChunkingWithAtoms(chunker.Chunking):
    def atoms(self, state):
        padded = [*state.words[state.position :], ">", ">", ">"]
        return {f"next{i}": padded[i] for i in range(4)}


def trained(**settings):
    model = Perceptron(ChunkingWithAtoms(), **settings)
    model.train(EXAMPLES, epochs=30)
    return model


def fits_the_data(model):
    return all(
        model.predict(words) == [" ".join(words[start:end]) for start, end in chunks]
        for words, chunks in EXAMPLES
    )


def test_features_take_the_place_of_the_tasks_own_and_extra_features_are_added():
    templates = ["next0 + {bias,next1}", "next0 + next1 + next2"]
    assert not fits_the_data(trained(features=["bias"]))
    assert fits_the_data(trained(features=templates))
    assert fits_the_data(trained(features=["bias"], extra_features=templates))
    assert fits_the_data(trained(extra_features=["bias"]))
    assert trained(extra_features=templates).n_best(WORDS) != trained().n_best(WORDS)


@pytest.mark.parametrize("features", [[], ["next0"]])
def test_templates_are_saved_with_the_weights(features):
    model = trained(features=features, extra_features=["next1"])
    loaded = Perceptron(ChunkingWithAtoms()).from_bytes(model.to_bytes())
    assert loaded.n_best(WORDS) == model.n_best(WORDS)
    with pytest.raises(ValueError, match="not trained with these features"):
        Perceptron(ChunkingWithAtoms(), features=["next2"]).from_bytes(model.to_bytes())


def test_a_template_needs_its_atoms():
    with pytest.raises(ValueError, match="Give it an `atoms` method"):
        Perceptron(chunker.Chunking(), features=["word"])
    with pytest.raises(ValueError, match=r"Unknown atom 'nxt0'.*Did you mean next0"):
        trained(features=["nxt0"])


def test_a_tie_in_training_falls_as_it_will_in_prediction():
    """With no weights yet, all moves tie, and the search takes the first that is permissible."""
    model = Perceptron(chunker.Chunking())
    model.train([chunker.example("[we]")], epochs=1)
    assert model.predict(["we"]) == ["we"]
