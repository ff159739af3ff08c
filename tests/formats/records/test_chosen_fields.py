"""Records that have only the fields which the user chose."""

import io
import json
from pathlib import Path

import pytest
from spacy.tokens import Doc

from spacy_structpred.doc.keys import PARTIAL
from spacy_structpred.doc.multiwords import get_multiwords
from spacy_structpred.formats import read_docs, write_docs, write_jsonl
from spacy_structpred.formats.records import sentences, writer
from tests.support import contracted
from tests.support.helpers import STORY, small_tables, structpred
from tests.support.timed import spoken, timed_doc

TEXT = 'Helen Marsh bought a ferry. She sold it in May. "Good," said Bo.'
OWN = {"id": 7, "genre": "news", "stars": [5], "text": TEXT}
REDUCED = {"structpred": {"reduced": True}}
CHOICES = [
    "text",
    "ents",
    "clusters",
    "quotes",
    "speakers",
    "sentences",
    "sentences,clusters,quotes,speakers,ents",
    "sentences.words",
    "sentences.words.text,sentences.words.head",
    "sentences.text,sentences.start,sentences.end,sentences.speaker",
    "sentences.resolved,sentences.start_char,sentences.end_char",
]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def doc(bundled):
    return bundled(read_back(OWN, bundled, gold=False))


def read_back(record, nlp, **options):
    Path("record.jsonl").write_text(json.dumps(record) + "\n")
    (doc,) = read_docs("record.jsonl", nlp, **options)
    return doc


def record_of(doc, fields=None):
    write_jsonl([doc], file := io.StringIO(), fields=fields)
    return json.loads(file.getvalue())


def test_the_chosen_fields_are_those_of_the_whole_record(doc):
    whole = record_of(doc)
    chosen = [
        {"resolved": each["resolved"], "words": [{"lemma": w["lemma"]} for w in each["words"]]}
        for each in whole["sentences"]
    ]
    expected = OWN | {"sentences": chosen, "ents": whole["ents"]} | REDUCED
    assert chosen[1]["resolved"].startswith("Helen Marsh sold")
    assert record_of(doc, "ents, sentences.words.lemma,sentences.resolved") == expected
    assert record_of(doc, iter(["sentences.resolved", "sentences.words.lemma", "ents"])) == expected
    for name in ("sentences", "clusters", "quotes"):
        assert record_of(doc, [name, "id"]) == OWN | {name: whole[name]} | REDUCED


def test_what_is_not_chosen_is_not_computed(doc, monkeypatch):
    for name in ("resolved_texts", "readable_parts"):
        monkeypatch.delattr(sentences, name)
    for name in ("cluster_records", "quote_records", "details_of"):
        monkeypatch.delattr(writer, name)
    assert len(record_of(doc, "sentences.text,sentences.words")["sentences"]) == 3


@pytest.mark.parametrize("fields", ["stars", "ents,sentences.lemma", "", []])
def test_an_unknown_name_is_refused_before_any_doc(fields):
    with pytest.raises(ValueError, match=r"Choose from: .*sentences\.words\.lemma"):
        write_docs([], "a.jsonl", fields=fields)
    assert not Path("a.jsonl").exists()


def test_other_formats_have_no_fields():
    with pytest.raises(ValueError, match="jsonl"):
        write_docs([], "a.conllu", fields="ents")


@pytest.mark.parametrize(
    "command", [["annotate", "a.txt", "--model", "none", "-o"], ["convert", "a.txt"]]
)
def test_the_commands_refuse_before_they_load_a_model(command):
    Path("a.txt").write_text(TEXT)
    unknown = structpred(*command, "b.jsonl", "--fields", "ent", status=2).stderr
    assert "no field 'ent'" in unknown and "sentences.resolved" in unknown
    assert "JSON Lines" in structpred(*command, "b.conllu", "--fields", "ents", status=2).stderr


def test_convert_reduces_a_whole_record(doc):
    write_docs([doc], "whole.jsonl")
    structpred("convert", "whole.jsonl", "a.jsonl", "--fields", "ents", "--fields", "clusters")
    assert json.loads(Path("a.jsonl").read_text()) == record_of(doc, "clusters,ents")


def test_resume_notices_other_fields(annotate):
    def is_skipped(*options):
        return "Skipped" in annotate("a.txt", "-o", "a.jsonl", "--resume", *options).stderr

    Path("a.txt").write_text(STORY)
    assert not is_skipped("--fields", "clusters,sentences.text")
    assert is_skipped("--fields", "sentences.text,clusters")
    assert not is_skipped("--fields", "clusters")
    assert not is_skipped()
    assert "words" in json.loads(Path("a.jsonl").read_text())["sentences"][0]


@pytest.mark.parametrize("fields", CHOICES)
@pytest.mark.parametrize("is_spoken", [False, True])
def test_a_reduced_record_loses_nothing_when_it_is_read_again(doc, bundled, fields, is_spoken):
    if is_spoken:
        doc = bundled(timed_doc(bundled, *spoken(TEXT, 0.0, "Ann")))
    reduced = record_of(doc, fields)
    converted = record_of(read_back(reduced, bundled))
    annotated = record_of(bundled(read_back(reduced, bundled, gold=False)))
    del reduced["structpred"]
    for again in (converted, annotated):
        assert again.items() >= reduced.items()
        assert record_of(read_back(again, bundled)) == again
    assert annotated.get("structpred_sentences", annotated["sentences"])[0]["words"][0]["dep"]


@pytest.mark.parametrize("fields", ["ents", "sentences.text,sentences.resolved,clusters"])
def test_annotating_again_with_the_same_fields_changes_nothing(doc, bundled, fields):
    reduced = record_of(doc, fields)
    assert record_of(bundled(read_back(reduced, bundled, gold=False)), fields) == reduced


def test_words_with_only_some_fields_are_no_annotation(doc, bundled):
    fields = [f"sentences.words.{name}" for name in ("text", "start_char", "lemma", "head", "dep")]
    fields += ["sentences.text", "sentences.start_char", "sentences.end_char"]
    again = read_back(record_of(doc, fields), bundled)
    assert not any(map(again.has_annotation, ("DEP", "LEMMA", "TAG", "ENT_IOB")))


def test_gaps_in_the_annotation_stay_gaps(blank):
    doc = Doc(blank.vocab, list("abcd"), ents=["B-ORG", None, None, "O"])
    doc.set_ents([], blocked=[doc[2:3]], default="unmodified")
    doc.user_data[PARTIAL] = "people"
    again = read_back(record_of(doc, "ents,clusters"), blank)
    assert [token.ent_iob_ for token in again] == ["B", "", "B", "O"]
    assert again.user_data[PARTIAL] == "people"


def test_whole_words_keep_their_contractions(read, blank):
    doc = read("a.conllu", contracted.treebank(2))
    again = read_back(record_of(doc, "sentences"), blank)
    assert get_multiwords(again) == get_multiwords(doc) != []


def test_clusters_that_were_left_out_are_not_taken_for_none(doc, bundled):
    without, with_them = (record_of(doc, names) for names in ("sentences", "sentences,clusters"))
    assert PARTIAL in read_back(without, bundled).user_data
    assert PARTIAL not in read_back(with_them, bundled).user_data
    assert PARTIAL not in read_back(without, bundled, gold=False).user_data
    assert "partial" not in record_of(read_back(without, bundled), "sentences.text")


@pytest.mark.parametrize(
    ("component", "fields", "status"),
    [
        ("perceptron_tagger", "sentences.words.tag,sentences.words.pos,sentences.words.text", 1),
        ("latent_coref", "sentences", 1),
        ("perceptron_ner", "sentences", 1),
        ("perceptron_tagger", "sentences", 0),
        ("perceptron_ner", "ents", 0),
    ],
)
def test_training_takes_only_what_is_whole(doc, component, fields, status):
    write_docs([doc] * 5, "a.jsonl", fields=fields)
    options = ["-o", "model", "--epochs", 1, *small_tables(component)]
    structpred("train", component, "a.jsonl", "a.jsonl", *options, status=status)
    assert Path("model/config.cfg").exists() == (status == 0)


def test_results_about_one_column_are_not_read_into_another(doc, blank):
    reduced = record_of(doc, "ents") | {"title": TEXT.upper()}
    assert read_back(reduced, blank).ents
    assert not read_back(reduced, blank, text_column="title").ents
