"""With `n_process`, spaCy's workers send back all that the readers and components put on a Doc."""

import multiprocessing

import pytest

from spacy_structpred.batch.loading import load_pipeline
from spacy_structpred.batch.plan import Plan
from spacy_structpred.formats import read_docs, write_docs
from spacy_structpred.formats.cast_table import read_cast
from spacy_structpred.formats.glossary import read_glossary
from tests.support.every_feature import CAST, EVERY_INPUT, GLOSSARY
from tests.support.helpers import ROOT

(GERMAN,) = ROOT.glob("models/de_structpred/de_structpred/de_structpred-*")
EDITING = {"numbers": True, "glossary": read_glossary(GLOSSARY)}
PLANS = {
    "bundled": Plan("spacy_structpred", clean=True, cast=read_cast(CAST), **EDITING),
    "distilled": Plan(str(GERMAN), **EDITING),
}


@pytest.mark.parametrize(
    ("plan", "method"), [("bundled", "fork"), ("bundled", "spawn"), ("distilled", "fork")]
)
def test_processes_change_no_output(plan, method, tmp_path, monkeypatch):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"this platform cannot {method}")
    monkeypatch.setattr("spacy.language.mp", multiprocessing.get_context(method))
    nlp = load_pipeline(PLANS[plan])
    for name, text in EVERY_INPUT.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")

    def written(n_process):
        docs = (doc for name in EVERY_INPUT for doc in read_docs(tmp_path / name, nlp, gold=False))
        docs = nlp.pipe(docs, n_process=n_process, batch_size=8)
        write_docs(docs, path := tmp_path / "output.jsonl")
        return path.read_text("utf-8")

    # The workers come first, so that the strings which they send are new here.
    shared = written(2)
    assert shared == written(1) and "PostgreSQL" in shared
