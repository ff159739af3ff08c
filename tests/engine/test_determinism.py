import multiprocessing
import os
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy

from tests.support import toy
from tests.support.helpers import full_annotation, small_tables, start_python


@pytest.fixture
def texts(blank):
    return [doc.text for doc in toy.make_docs(blank.vocab, 40, seed=2)]


def test_the_seed_alone_decides_the_model(full_files, tmp_path):
    small = small_tables("perceptron_tagger", "doc_segparser", "latent_coref")
    command = [
        "-m",
        "spacy_structpred",
        "train",
        "latent_coref",
        *full_files,
        "--epochs",
        2,
        *small,
    ]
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
    assert len(first) == 4
    assert first == again != other


def test_threads_change_nothing(full, full_path, texts):
    expected = [full_annotation(full(text)) for text in texts]
    with ThreadPoolExecutor(4) as pool:
        assert list(map(full_annotation, pool.map(full, texts))) == expected
    config = {f"components.{name}.n_threads": 3 for name in full.pipe_names}
    assert list(map(full_annotation, spacy.load(full_path, config=config).pipe(texts))) == expected


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_processes_change_nothing(full, texts, method, monkeypatch):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"this platform cannot {method}")
    monkeypatch.setattr("spacy.language.mp", multiprocessing.get_context(method))
    docs = full.pipe(texts, n_process=2, batch_size=8)
    assert list(map(full_annotation, docs)) == [full_annotation(full(text)) for text in texts]


@pytest.mark.parametrize("batch_size", [1, 3, 1000])
def test_batches_change_nothing(full, texts, batch_size):
    docs = full.pipe(texts, batch_size=batch_size)
    assert list(map(full_annotation, docs)) == [full_annotation(full(text)) for text in texts]
