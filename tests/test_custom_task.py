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
