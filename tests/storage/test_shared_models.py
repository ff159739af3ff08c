"""A pipeline stores each bundled model once, however many components need it."""

import pickle
import shutil

import pytest
import spacy

from spacy_structpred.pipeline.stored_model import bundled_model
from spacy_structpred.storage import bundle
from spacy_structpred.storage.model_file import ModelFileError
from tests.support.helpers import annotation, clusters_of

TEXT = "Nora bought a kettle. She likes it."


def size_of(folder):
    unloaded = bundle.PUNCTUATOR, bundle.DETECTOR
    files = (path for path in folder.rglob("*.bin") if path.parent.name not in unloaded)
    return sum(path.stat().st_size for path in files)


@pytest.fixture(scope="module")
def saved(bundled, tmp_path_factory):
    bundled.to_disk(folder := tmp_path_factory.mktemp("saved"))
    return folder


def test_saving_the_bundle_does_not_enlarge_it(bundled, saved):
    assert size_of(saved) < 1.01 * size_of(bundle.DEFAULT.folder)
    assert annotation(spacy.load(saved)(TEXT)) == annotation(bundled(TEXT))


def test_nor_does_pickling(bundled):
    data = pickle.dumps(bundled)
    assert len(data) - len(pickle.dumps(spacy.blank("en"))) < 1.1 * size_of(bundle.DEFAULT.folder)
    assert annotation(pickle.loads(data)(TEXT)) == annotation(bundled(TEXT))


def test_components_share_a_model_in_memory(saved):
    nlp = spacy.load(saved)
    private = nlp.get_pipe("latent_coref").stored.private["doc_segparser"].model
    assert private is nlp.get_pipe("doc_segparser").task_model


def test_a_component_keeps_its_private_models_when_the_others_are_left_out(bundled, saved):
    alone = spacy.load(saved, exclude=["perceptron_tagger", "doc_segparser"])
    assert clusters_of(alone(TEXT)) == clusters_of(bundled(TEXT)) != []


def test_a_component_saved_alone_needs_nothing_beside_it(bundled, tmp_path):
    bundled.get_pipe("doc_segparser").to_disk(tmp_path / "parser")
    assert [path.name for path in tmp_path.iterdir()] == ["parser"]
    parser = spacy.blank("xx").add_pipe("doc_segparser").from_disk(tmp_path / "parser")
    assert set(parser.stored.private) == {"perceptron_tagger"}


def test_saving_over_a_pipeline_removes_the_models_that_nothing_uses(saved, full, tmp_path):
    shutil.copytree(saved, folder := tmp_path / "copy", ignore=shutil.ignore_patterns("ner"))
    full.to_disk(folder)
    assert list((folder / "shared_models").iterdir()) == []


def test_a_missing_model_is_named(saved, tmp_path):
    shutil.copytree(saved, tmp_path / "copy", ignore=shutil.ignore_patterns("shared_models"))
    with pytest.raises(ModelFileError, match=r"shared_models.*missing\. Copy the whole pipeline"):
        spacy.load(tmp_path / "copy")


def test_training_on_leaves_the_shared_weights_alone(bundled, gold):
    before = annotation(bundled(TEXT))
    nlp = spacy.load("spacy_structpred", exclude=["doc_segparser", "latent_coref"])
    for _ in range(3):
        nlp.update([spacy.training.Example(nlp.make_doc(doc.text), doc) for doc in gold])
    assert "PR" in nlp.get_pipe("perceptron_tagger").labels
    assert "PR" not in bundled.get_pipe("perceptron_tagger").labels
    assert annotation(bundled(TEXT)) == before


def test_a_trained_english_pipeline_never_loads_the_bundle(coref_path):
    bundled_model.cache_clear()
    spacy.load(coref_path)(TEXT)
    assert bundled_model.cache_info().currsize == 0


def test_saving_repairs_a_damaged_pipeline(bundled, saved, tmp_path):
    shutil.copytree(saved, folder := tmp_path / "copy")
    damaged = folder / "latent_coref/model.bin"
    damaged.write_bytes(damaged.read_bytes()[:60])
    bundled.to_disk(folder)
    assert annotation(spacy.load(folder)(TEXT)) == annotation(bundled(TEXT))
