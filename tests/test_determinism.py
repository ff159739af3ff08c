import multiprocessing
import os
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy

from tests import toy
from tests.helpers import annotation, small_tables, start_python


@pytest.fixture
def texts(blank):
    return [doc.text for doc in toy.make_docs(blank.vocab, 40, seed=2)]


def test_the_seed_alone_decides_the_model(toy_files, tmp_path):
    small = small_tables("perceptron_tagger", "doc_segparser", "latent_coref")
    command = ["-m", "spacy_structpred", "train", "latent_coref", *toy_files, "--epochs", 2, *small]
    runs = [
        start_python(
            *command,
            "-o",
            tmp_path / name,
            "--seed",
            seed,
            env=os.environ | {"PYTHONHASHSEED": name},
        )
        for name, seed in (("1", 7), ("2", 7), ("3", 8))
    ]
    for run in runs:
        _, errors = run.communicate()
        assert run.returncode == 0, errors
    first, again, other = (
        [path.read_bytes() for path in sorted(tmp_path.glob(f"{name}/*/model.bin"))]
        for name in "123"
    )
    assert len(first) == 3
    assert first == again != other


def test_threads_change_nothing(coref, coref_path, texts):
    expected = [annotation(coref(text)) for text in texts]
    with ThreadPoolExecutor(4) as pool:
        assert list(map(annotation, pool.map(coref, texts))) == expected
    config = {f"components.{name}.n_threads": 3 for name in coref.pipe_names}
    assert list(map(annotation, spacy.load(coref_path, config=config).pipe(texts))) == expected


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_processes_change_nothing(coref, texts, method, monkeypatch):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"this platform cannot {method}")
    monkeypatch.setattr("spacy.language.mp", multiprocessing.get_context(method))
    docs = coref.pipe(texts, n_process=2, batch_size=8)
    assert list(map(annotation, docs)) == [annotation(coref(text)) for text in texts]


@pytest.mark.parametrize("batch_size", [1, 3, 1000])
def test_batches_change_nothing(coref, texts, batch_size):
    docs = coref.pipe(texts, batch_size=batch_size)
    assert list(map(annotation, docs)) == [annotation(coref(text)) for text in texts]
