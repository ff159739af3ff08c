"""Pipelines that are trained with a context model, and that model's file."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import spacy

from spacy_structpred.context.model import ContextModel
from spacy_structpred.storage.model_file import ModelFile, ModelFileError
from tests.support import toy
from tests.support.contexts import random_context, random_text
from tests.support.helpers import (
    STORY,
    annotation,
    assert_well_parsed,
    clusters_of,
    configured,
    scores_of,
    small_tables,
    starts_of,
    structpred,
    through_bytes,
    through_disk,
    through_pickle,
    with_presets,
)

SMALL_TABLES = small_tables("perceptron_tagger", "doc_segparser")


@pytest.fixture(scope="module")
def trained(toy_files, tmp_path_factory):
    """The context model is the bundled one, from a file that is then deleted."""
    folder = tmp_path_factory.mktemp("context")
    context = spacy.blank("en").add_pipe("doc_segparser").task_model.context
    (file := folder / "english.context").write_bytes(context.to_bytes())
    options = ["--epochs", 4, "--context", file, *SMALL_TABLES]
    structpred("train", "doc_segparser", *toy_files, "-o", folder / "model", *options)
    file.unlink()
    return folder / "model"


def context_of(nlp, name="doc_segparser"):
    return nlp.get_pipe(name).task_model.context


def test_the_perceptron_learns_the_users_own_labels(trained, toy_files):
    assert scores_of(trained, toy_files[1])["dep_las"] > 0.9
    assert spacy.load(trained)(STORY)[0].tag_ == "PR"


def test_it_is_stored_once(trained):
    nlp = spacy.load(trained)
    (file,) = trained.glob("shared_models/*")
    assert file.read_bytes() == context_of(nlp).to_bytes()
    assert context_of(nlp) is context_of(nlp, "perceptron_tagger")
    assert sum(path.stat().st_size for path in trained.glob("*/model.bin")) < file.stat().st_size


@pytest.mark.parametrize("journey", [through_disk, through_bytes, through_pickle])
def test_it_goes_with_the_pipeline(trained, journey, tmp_path):
    nlp = spacy.load(trained)
    assert annotation(journey(nlp, tmp_path)(STORY)) == annotation(nlp(STORY))


def test_a_pipeline_without_its_context_model_says_so(trained, tmp_path):
    shutil.copytree(trained, tmp_path / "copy", ignore=shutil.ignore_patterns("shared_models"))
    with pytest.raises(ModelFileError, match=r"missing\. Copy the whole pipeline"):
        spacy.load(tmp_path / "copy")


def test_training_on_needs_no_file(trained, toy_files, tmp_path):
    options = ["--from", trained, "--epochs", 1, "--cache", tmp_path / "cache"]
    structpred("train", "doc_segparser", *toy_files, "-o", tmp_path / "next", *options)
    assert context_of(spacy.load(tmp_path / "next")) is context_of(spacy.load(trained))


@pytest.mark.parametrize("labels_in_beam", ["false", "true"])
def test_swap_parser_with_the_bundled_context_model(bundled, toy_files, tmp_path, labels_in_beam):
    options = ["--context", "spacy_structpred", "--epochs", 6]
    options += ["--components.swap_parser.labels_in_beam", labels_in_beam]
    options += small_tables("perceptron_tagger", "swap_parser")
    structpred("train", "swap_parser", *toy_files, "-o", tmp_path / "m", *options)
    nlp = spacy.load(tmp_path / "m")
    assert context_of(nlp, "swap_parser") is context_of(bundled)
    doc = nlp("a letter arrived today that Omar wrote")
    assert (doc[6].head.text, doc[6].dep_, doc[:]._.is_projective) == ("letter", "acl:relcl", False)


@pytest.mark.parametrize("left_out", [[], ["perceptron_tagger", "doc_segparser"]])
def test_it_runs_once_for_a_doc(left_out, monkeypatch):
    nlp, read, lengths = spacy.load("spacy_structpred", exclude=left_out), ContextModel.read, []

    def counting(self, spelling, gaps, texts):
        lengths.extend(text.stop - text.start for text in texts)
        return read(self, spelling, gaps, texts)

    monkeypatch.setattr(ContextModel, "read", counting)
    docs = list(nlp.pipe([STORY, f"{STORY} today"]))
    assert all(map(clusters_of, docs))
    assert lengths == [7, 8]


def test_threads_and_batches_change_nothing(bundled):
    texts = [doc.text for doc in toy.make_docs(bundled.vocab, 20)]
    expected = [annotation(bundled(text)) for text in texts]
    with ThreadPoolExecutor(4) as pool:
        assert list(map(annotation, pool.map(bundled, texts))) == expected
    assert list(map(annotation, bundled.pipe(texts, batch_size=3, n_process=2))) == expected


def test_presets_overrule_it(bundled):
    doc = bundled(with_presets(bundled, "We left . It rained .", [1], [2, 3, 4, 5]))
    assert starts_of(doc) == [0, 1]
    assert_well_parsed(doc)


def test_its_boundary_score_is_a_term_of_the_margin(trained):
    nlp = configured(trained, "doc_segparser", boundary_margins=True)
    parser, text = nlp.get_pipe("doc_segparser").task_model, "Nora bought a lamp\nShe likes it"
    before = nlp(text)[5]._.boundary_margin
    parser.trust = parser.trust._replace(weight=parser.trust.weight + 1)
    assert nlp(text)[5]._.boundary_margin > before > 0


def test_a_context_model_that_misleads_is_not_trusted(toy_files, tmp_path):
    (file := tmp_path / "noise.context").write_bytes(random_context(scale=30000).save().to_bytes())
    options = ["-o", tmp_path / "m", "--epochs", 4, "--context", file, *SMALL_TABLES]
    structpred("train", "doc_segparser", *toy_files, *options)
    assert spacy.load(tmp_path / "m").get_pipe("doc_segparser").task_model.trust.weight < 1
    assert scores_of(tmp_path / "m", toy_files[1])["boundary_f"] > 0.9


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (random_context(language="de").save().to_bytes(), "language 'de', but the pipeline"),
        (random_context().save().to_bytes()[:-9], "my.context cannot be loaded: .*cut short"),
        (b"plain text", "my.context cannot be loaded"),
        (None, "my.context"),
    ],
    ids=["another language", "cut short", "no model", "missing"],
)
def test_a_wrong_file_is_refused(toy_files, tmp_path, data, message):
    if data:
        (tmp_path / "my.context").write_bytes(data)
    options = ["-o", tmp_path / "m", "--context", tmp_path / "my.context", *SMALL_TABLES]
    result = structpred("train", "doc_segparser", *toy_files, *options, status=1)
    assert re.search(message, result.stderr)
    assert not (tmp_path / "m").exists()


def test_weights_without_one_refuse_the_setting(segparser_path):
    with pytest.raises(ValueError, match="not trained with context"):
        configured(segparser_path, "doc_segparser", context="spacy_structpred")


def test_a_file_gives_the_same_hints():
    weights, text = random_context(), random_text(50)
    loaded = ContextModel.from_bytes(weights.save().to_bytes())
    assert loaded.read(*text).tobytes() == weights.network().read(*text).tobytes()
    assert len(loaded.read(*random_text(0))) == 0


def test_every_value_and_array_is_checked():
    original = random_context().save()
    changes = [({key: value}, {}) for key in original.values for value in (None, -1, 48, [5])]
    changes += [({"tags": [str(number) for number in range(99)]}, {})]
    changes += [({}, {key: np.append(array, array[:1])}) for key, array in original.arrays.items()]
    changes += [({}, {"output.weights": np.full_like(original.arrays["output.weights"], 17)})]
    for values, arrays in changes:
        file = ModelFile(original.kind, original.values | values, original.arrays | arrays)
        with pytest.raises(ModelFileError):
            ContextModel.from_bytes(file.to_bytes())
