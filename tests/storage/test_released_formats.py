"""Each sample was written once, by the first release of its format, and is never written again."""

import json
import pickle
import shutil

import pytest
import spacy
from spacy.tokens import Doc

from spacy_structpred.storage.model_file import FORMAT_VERSION, format_of
from tests.support.helpers import (
    SAMPLES,
    annotation,
    starts_of,
    through_bytes,
    through_disk,
    through_pickle,
)

VERSIONS = range(1, FORMAT_VERSION + 1)
COMPONENTS = {
    1: ["perceptron_tagger", "doc_segparser", "swap_parser", "latent_coref"],
    2: ["perceptron_tagger", "swap_parser", "latent_coref"],
}


def load(path):
    return spacy.load(path, exclude=["tokenizer", "vocab"])


def formats_in(folder):
    return {format_of(path.read_bytes()) for path in folder.glob("*/model.bin")}


def assert_as_expected(nlp, sample):
    for text, expected in json.loads((sample / "expected.json").read_text()).items():
        assert json.loads(json.dumps(annotation(nlp(text)))) == expected


@pytest.mark.parametrize("version", VERSIONS)
def test_a_saved_pipeline_keeps_its_results(version, tmp_path):
    sample = SAMPLES / f"format_{version}"
    assert formats_in(sample) == {version}
    assert_as_expected(nlp := load(sample), sample)
    assert nlp.pipe_names == COMPONENTS[version]

    nlp.to_disk(tmp_path)
    assert formats_in(tmp_path) == {FORMAT_VERSION}
    assert_as_expected(spacy.load(tmp_path), sample)


@pytest.mark.parametrize("copy", [through_disk, through_bytes, through_pickle])
def test_format_1_keeps_its_private_models_and_a_setting_that_it_ignored(copy, tmp_path):
    sample = SAMPLES / "format_1_private"
    with pytest.warns(UserWarning, match="not trained with extra_features"):
        nlp = load(sample)
    assert_as_expected(nlp, sample)
    with pytest.warns(UserWarning, match="not trained with extra_features"):
        assert_as_expected(copy(nlp, tmp_path), sample)


def test_format_1_with_a_find_sentences_that_it_ignored_runs_only_on_given_sentences(tmp_path):
    shutil.copytree(SAMPLES / "format_1", tmp_path, dirs_exist_ok=True)
    config = spacy.util.load_config(tmp_path / "config.cfg")
    config["components"]["perceptron_tagger"]["find_sentences"] = True
    config.to_disk(tmp_path / "config.cfg")
    with pytest.warns(UserWarning, match="find_sentences = True"):
        nlp = load(tmp_path)
    with pytest.raises(ValueError, match="find_sentences = True"):
        nlp("It rained. We left.")
    nlp.add_pipe("sentencizer", first=True)
    assert starts_of(nlp("It rained. We left.")) == [0, 3]


@pytest.mark.parametrize("version", VERSIONS)
def test_a_pickle_keeps_its_results(version):
    saved = pickle.loads((SAMPLES / f"format_{version}.pickle").read_bytes())
    doc = Doc(saved["components"][0].vocab, saved["text"].split())
    for component in saved["components"]:
        doc = component(doc)
    assert annotation(doc) == saved["annotation"]
    assert saved["perceptron"].n_best(saved["words"]) == saved["n_best"]
    assert saved["tree"].labels == ["ROOT"]
