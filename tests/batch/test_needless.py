"""An output is the same without the components that it does not need."""

import pytest

from spacy_structpred.batch.loading import load_pipeline
from spacy_structpred.batch.needless import needless_for
from spacy_structpred.batch.plan import Plan
from spacy_structpred.formats import read_docs, write_docs
from spacy_structpred.storage.bundle import NAME
from tests.support.helpers import ROOT

BOTH = ["ner", "latent_coref"]


@pytest.fixture(scope="module")
def nlp():
    return load_pipeline(Plan(NAME, punctuate=True, clean=True))


@pytest.mark.parametrize(
    ("format", "fields", "needless"),
    [
        ("text", None, BOTH),
        ("transcript", None, BOTH),
        ("srt", None, ["latent_coref"]),
        ("vtt", None, ["latent_coref"]),
        ("conllu", None, ["ner"]),
        ("html", None, []),
        ("jsonl", None, []),
        ("jsonl", "sentences.readable,sentences.words", BOTH),
        ("jsonl", "ents", ["latent_coref"]),
        ("jsonl", "sentences.resolved", []),
        ("jsonl", "quotes", []),
    ],
)
def test_the_output_is_the_same(nlp, tmp_path, format, fields, needless):
    assert needless_for(format, nlp, fields) == needless
    for name, disabled in (("all", []), ("fewer", needless)):
        docs = nlp.pipe(read_docs(ROOT / "examples/talk.json", nlp), disable=disabled)
        write_docs(docs, tmp_path / name, format, **({"fields": fields} if fields else {}))
    assert (tmp_path / "all").read_bytes() == (tmp_path / "fewer").read_bytes()


def test_a_later_component_of_the_users_may_read_anything():
    nlp = load_pipeline(Plan(NAME))
    nlp.add_pipe("merge_entities")
    assert needless_for("text", nlp) == []
