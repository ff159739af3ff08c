import json

import pytest
import spacy

from spacy_structpred.formats import write_docs
from tests.support.helpers import small_tables, structpred

CAUSES = {
    "perceptron_tagger": "has a tag",
    "perceptron_lemmatizer": "has a lemma",
    "swap_parser": "has all its heads",
    "doc_segparser": "has all its heads",
    "no_syntax": "where its sentences start",
    "latent_coref": "has no clusters",
    "perceptron_ner": "has no entities",
    "perceptron_punctuator": "has no punctuation",
}


def saved(path, *records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.fixture
def bare(tmp_path):
    return saved(
        tmp_path / "bare.jsonl", *[{"text": "Mia rode north", "labels": [[0, 3, "X"]]}] * 6
    )


@pytest.mark.parametrize("component", CAUSES)
@pytest.mark.parametrize("place", [0, 1], ids=["train", "dev"])
def test_data_without_annotation_is_refused(component, place, full_files, bare, tmp_path):
    files = list(full_files)
    if component == "perceptron_punctuator":
        files = [saved(tmp_path / "edited.jsonl", {"text": "Well, we left. It rained."})] * 2
    files[place] = bare
    refusal = structpred("train", component, *files, "-o", tmp_path / "m", status=1).stderr
    assert "bare.jsonl" in refusal
    assert CAUSES[component] in refusal


@pytest.mark.parametrize("component", sorted(CAUSES.keys() - {"no_syntax"}))
def test_also_when_training_on(component, full_files, bare, tmp_path):
    options = ["--from", "spacy_structpred", "-o", tmp_path / "m"]
    refusal = structpred("train", component, bare, full_files[1], *options, status=1).stderr
    assert CAUSES[component] in refusal
    assert not (tmp_path / "m").exists()


def test_prodigys_accepted_spans_are_learned(tmp_path):
    def task(start, end, answer):
        spans = [{"start": start, "end": end, "label": "BIKE"}]
        return {"text": "we sold the tandem", "spans": spans, "answer": answer}

    data = saved(tmp_path / "a.jsonl", *[task(12, 18, "accept"), *[task(3, 7, "reject")] * 3] * 5)
    options = ["-o", tmp_path / "m", "--epochs", 3, *small_tables("perceptron_ner")]
    structpred("train", "perceptron_ner", data, data, *options)
    assert [ent.text for ent in spacy.load(tmp_path / "m")("we sold the tandem").ents] == ["tandem"]


def test_training_names_the_schemes_that_it_meets(gold, coref_path, tmp_path):
    write_docs(gold[:6], path := tmp_path / "a.jsonl")
    first, *others = map(json.loads, path.read_text().splitlines())
    saved(path, first | {"partial": "draft"}, *(each | {"partial": "no"} for each in others))
    options = ["--from", coref_path, "-o", tmp_path / "m", "--epochs", 1]
    log = structpred("train", "latent_coref", path, path, *options).stderr
    assert "mentions: 1 of the scheme 'draft'.\n" in log
