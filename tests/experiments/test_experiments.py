"""The experiments from end to end, on toy data under the names of the real corpora."""

import json

import pytest
import spacy
from spacy.training import Example

from benchmarks.corpora import TREEBANKS
from experiments import compare_coref
from experiments.compare_coref import RIGHT_CLUSTERS
from experiments.inputs import create, fit
from scripts.repositories import as_archive, path_in_assets
from spacy_structpred.formats import write_docs
from spacy_structpred.storage.atomic import write_bytes
from tests.support import toy
from tests.support.helpers import ROOT, start_python


def write_litbank_and_narc(folder, vocab):
    narc = {}
    for seed, split in enumerate(["train", "dev"]):
        write_docs(toy.make_docs(vocab, 8, seed), folder / "LitBank" / f"litbank-{split}.conll")
        text = TREEBANKS["ontogum"].path(folder, split).read_bytes()
        narc[f"output/narc/UD_ALIGNED_bokmaal/{split}/all.conllu"] = text
    write_bytes(folder / path_in_assets("tollefj/UD-NARC"), as_archive(narc))


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder, vocab = tmp_path_factory.mktemp("experiments"), spacy.blank("en").vocab
    for treebank in TREEBANKS.values():
        for seed, split in enumerate(["train", "dev"]):
            docs = toy.make_docs(vocab, 8, seed)
            docs[0].user_data["genre"] = "vlog"
            write_docs(docs, folder / f"{treebank.stem}-{split}.conllu")
    write_litbank_and_narc(folder, vocab)

    def run(module, *options):
        paths = ["--assets", folder, "--cache", folder / "cache", "--output", folder / module]
        process = start_python("-m", f"experiments.{module}", *paths, *options, cwd=ROOT)
        printed, errors = process.communicate()
        assert process.returncode == 0, errors
        assert module == "compare_coref" or list((folder / module).glob("*.svg"))
        return json.loads((folder / module / "results.json").read_text()), printed

    return run


def test_updates_and_that_finished_runs_are_skipped(run):
    results, printed = run("compare_updates", "--epochs", 2, "--wide")
    early, dlaso = (results[f"doc_segparser / {method} / 20"][-1] for method in ("early", "dlaso"))
    assert early["data_used"] < dlaso["data_used"] == 1
    again, printed_again = run("compare_updates", "--epochs", 2, "--wide")
    assert (again, "Finished" in printed, "Finished" in printed_again) == (results, True, False)


def test_coreference_is_compared_on_three_corpora(run):
    results, printed = run("compare_coref", "--epochs", 2, "--seeds", 1)
    for corpus in ("OntoGUM", "LitBank", "NARC"):
        for name in ("dlaso / local", "dlaso / non-local", f"{RIGHT_CLUSTERS} / non-local"):
            assert results[f"{corpus} / {name} / 0"]["coref_conll"] > 0.5
    assert all(f"| {name} |" in printed for name in [*compare_coref.UPDATES, *compare_coref.CAUSES])


def test_only_a_gain_that_holds_across_documents_gets_a_star():
    def runs(*scores):
        return [{"coref_conll": sum(scores) / len(scores), "documents": scores}]

    baseline = runs(*[0.5] * 8)
    assert compare_coref.gain(runs(*[0.51] * 8), baseline) == r"+1.0\*"
    assert compare_coref.gain(runs(0.65, *[0.49] * 7), baseline) == "+1.0"


def test_exact_search_makes_the_latest_violation_the_largest(blank):
    examples = [Example(doc.copy(), doc) for doc in toy.make_docs(blank.vocab, 8)]

    def weights(method, margin=1.0):
        settings = compare_coref.PLAIN | compare_coref.local(method)
        settings |= {"table_bits": 14, "train_margin": margin}
        model = fit(create(blank, "latent_coref", settings), examples, epochs=2).task_model
        return model.classifiers["links"].table.for_prediction().table.tolist()

    assert weights("max_violation") == weights("latest") != weights("dlaso")
    assert weights("standard", 0.0) == weights("max_violation", 0.0) == weights("dlaso", 0.0)


def test_selected_features_are_accepted(run, blank):
    options = ["--epochs", 1, "--final-epochs", 1, "--changes", 1]
    results, _ = run("select_features", "perceptron_tagger", "gum", *options)
    features = results["steps"][-1][1]
    assert (
        blank.add_pipe("perceptron_tagger", config={"features": features}).settings.templates
        == features
    )
