"""spaCy's own commands, on our configs and pipelines."""

import json
import shutil

import pytest
import spacy
from spacy.cli import app
from typer.testing import CliRunner

from spacy_structpred.formats import write_docs
from spacy_structpred.pipeline.pretrained import context_path
from spacy_structpred.storage import bundle
from tests.support import toy
from tests.support.helpers import ROOT, STORY, clusters_of, small_tables, start_python, structpred

CONFIGS = sorted(ROOT.glob("configs/*.cfg"))


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """`debug data` wants 100 documents."""
    folder, vocab = tmp_path_factory.mktemp("data"), spacy.blank("en").vocab
    write_docs(toy.make_docs(vocab, 110), folder / "train.spacy")
    write_docs(toy.make_docs(vocab, 8, seed=1), folder / "dev.spacy")
    return folder


def paths(data):
    return ["--paths.train", data / "train.spacy", "--paths.dev", data / "dev.spacy"]


@pytest.mark.parametrize("config", CONFIGS, ids=lambda path: path.stem)
def test_debug_config_and_fill_config(config, tmp_path):
    assert "Config is valid" in run("debug", "config", config)
    run("init", "fill-config", config, tmp_path / "filled.cfg")
    assert "Config is valid" in run("debug", "config", tmp_path / "filled.cfg")


@pytest.mark.parametrize("name", ["swap_parser", "latent_coref"])
def test_debug_data(name, data):
    quick = ["--corpora.train.folds", 2, "--corpora.train.fold_epochs", 1]
    assert "110 training docs" in run(
        "debug", "data", ROOT / f"configs/{name}.cfg", *paths(data), *quick
    )


def test_a_config_has_the_tokenizer_of_its_language():
    config = spacy.util.load_config(CONFIGS[0], overrides={"nlp.lang": "zh"})
    tokenizer = spacy.util.load_model_from_config(config, auto_fill=True).tokenizer
    assert type(tokenizer.by_rules) is type(spacy.blank("zh").tokenizer)


def test_assemble_gives_the_bundled_weights(tmp_path):
    (tmp_path / "a.cfg").write_text(
        '[nlp]\nlang = "en"\npipeline = ["segments", "links"]\n[components]\n'
        '[components.segments]\nfactory = "doc_segparser"\n'
        '[components.links]\nfactory = "latent_coref"\n'
    )
    run("assemble", tmp_path / "a.cfg", tmp_path / "out")
    doc = spacy.load(tmp_path / "out")("Nora bought a kettle. She likes it.")
    assert clusters_of(doc) == [["Nora", "She"], ["a kettle", "it"]]


def test_info_gives_the_bundles_meta():
    meta = json.loads((bundle.DEFAULT.folder / "meta.json").read_text("utf-8"))
    info = spacy.info("spacy_structpred", silent=True)
    assert [info[key] for key in ("name", "pipeline", "license")] == [
        meta[key] for key in ("name", "pipeline", "license")
    ]
    assert (
        json.loads((bundle.DEFAULT.folder.parent.parent / "meta.json").read_text("utf-8")) == meta
    )


def test_evaluate_has_spacys_keys_beside_ours(coref_path, data, tmp_path):
    options = ["--output", tmp_path / "scores.json", "--spans-key", "coref"]
    output = run("benchmark", "accuracy", coref_path, data / "dev.spacy", *options)
    assert all(title in output for title in ("SENT F", "LAS (per type)", "SPAN F", "CEAF-e"))
    scores = json.loads((tmp_path / "scores.json").read_text())
    assert min(scores[key] for key in ("sents_f", "dep_las", "spans_coref_f")) > 0.5


def test_a_package_requires_ours_and_has_its_context_model(toy_files, tmp_path):
    (work := tmp_path / "work").mkdir()
    context = shutil.copy(context_path("spacy_structpred"), work / "en.context")
    options = ["--context", context, "--epochs", 1, *small_tables("perceptron_tagger")]
    structpred("train", "perceptron_tagger", *toy_files, "-o", work / "model", *options)
    text = f"{STORY} although the weather was dreadful"
    tags = [token.tag_ for token in spacy.load(work / "model")(text)]
    run("package", work / "model", tmp_path, "--name", "toy", "--version", "1.0", "--build", "none")
    shutil.rmtree(work)

    package = tmp_path / "en_toy-1.0"
    requirements = json.loads((package / "meta.json").read_text("utf-8"))["requirements"]
    assert "spacy-structpred" in [spacy.util.split_requirement(r)[0] for r in requirements]
    # A new process, because this one has the context model in memory.
    code = "import spacy, sys; print(*(t.tag_ for t in spacy.load(sys.argv[1])(sys.argv[2])))"
    output, errors = start_python("-c", code, package / "en_toy/en_toy-1.0", text).communicate()
    assert output.split() == tags, errors
