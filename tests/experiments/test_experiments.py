"""The experiments from end to end, on toy data under the names of the real corpora."""

import json

import pytest
import spacy

from benchmarks.corpora import TREEBANKS
from spacy_structpred.formats import write_docs
from tests.support import toy
from tests.support.helpers import ROOT, start_python


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder, vocab = tmp_path_factory.mktemp("experiments"), spacy.blank("en").vocab
    for treebank in TREEBANKS.values():
        for seed, split in enumerate(["train", "dev"]):
            docs = toy.make_docs(vocab, 8, seed)
            docs[0].user_data["genre"] = "vlog"
            write_docs(docs, folder / f"{treebank.stem}-{split}.conllu")

    def run(module, *options):
        paths = ["--assets", folder, "--cache", folder / "cache", "--output", folder / module]
        process = start_python("-m", f"experiments.{module}", *paths, *options, cwd=ROOT)
        printed, errors = process.communicate()
        assert process.returncode == 0, errors
        assert list((folder / module).glob("*.svg"))
        return json.loads((folder / module / "results.json").read_text()), printed

    return run


def test_updates_and_that_finished_runs_are_skipped(run):
    results, printed = run("compare_updates", "--epochs", 2, "--wide")
    early, dlaso = (results[f"doc_segparser / {method} / 20"][-1] for method in ("early", "dlaso"))
    assert early["data_used"] < dlaso["data_used"] == 1
    again, printed_again = run("compare_updates", "--epochs", 2, "--wide")
    assert (again, "Finished" in printed, "Finished" in printed_again) == (results, True, False)


def test_selected_features_are_accepted(run, blank):
    options = ["--epochs", 1, "--final-epochs", 1, "--changes", 1]
    results, _ = run("select_features", "perceptron_tagger", "gum", *options)
    features = results["steps"][-1][1]
    assert (
        blank.add_pipe("perceptron_tagger", config={"features": features}).settings.templates
        == features
    )
