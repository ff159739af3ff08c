import numpy as np
import pytest

from spacy_structpred.storage.model_file import ModelFile, ModelFileError
from tests.support.helpers import SAMPLES

FORMAT_1 = SAMPLES / "format_1"
NAMES = ["perceptron_tagger", "doc_segparser", "swap_parser", "latent_coref"]


def saved(name):
    return (FORMAT_1 / name / "model.bin").read_bytes()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "not a spacy-structpred model"),
        (lambda data: data[:-1], "cut short or altered"),
        (lambda data: data[:99] + b"?" + data[100:], "cut short or altered"),
        (lambda data: data[:8] + b"\3" + data[9:], "format 3.*upgrade"),
        (lambda data: saved("perceptron_tagger"), "holds a tagger, not a parser"),
    ],
)
def test_a_damaged_file_is_named(blank, tmp_path, damage, message):
    (tmp_path / "model.bin").write_bytes(damage(saved("swap_parser")))
    with pytest.raises(ModelFileError, match=f"model.bin cannot be loaded: .*{message}"):
        blank.add_pipe("swap_parser").from_disk(tmp_path)


@pytest.mark.parametrize("name", [*NAMES, "perceptron_lemmatizer", "perceptron_ner"])
def test_every_value_and_array_is_checked(blank, name, full):
    data = saved(name) if name in NAMES else full.get_pipe(name).to_bytes()
    component, original = blank.add_pipe(name), ModelFile.from_bytes(data)
    changes = [
        ({key: value}, {}) for key in original.values for value in (None, -1, 99, [5], 1e300)
    ]
    changes += [
        ({}, {key: np.append(array, array[:1] if len(array) else np.ones(1, array.dtype))})
        for key, array in original.arrays.items()
    ]
    changes += [
        ({}, {key: np.full_like(array, np.iinfo(array.dtype).max)})
        for key, array in original.arrays.items()
        if key == "word_tags" or array.dtype == np.int8
    ]
    for values, arrays in changes:
        file = ModelFile(original.kind, original.values | values, original.arrays | arrays)
        with pytest.raises(ModelFileError):
            component.from_bytes(file.to_bytes())
