import io
import json
import re

import pytest
from spacy.tokens import Doc, Span

from spacy_structpred.doc.clusters import set_clusters
from spacy_structpred.formats import FormatError, read_docs, strip, write_docs, write_html
from tests.support.helpers import entities_of, starts_of

ENTITIES = [("Ida Holt", "PER"), ("Oslo", "LOC"), ("Bergen", "LOC"), ("Rome", "LOC")]
IOB2 = "Ida B-PER\nHolt I-PER\n# O\nOslo B-LOC\nBergen B-LOC\n\nRome B-LOC\n| O\n"
DIALECTS = {
    "IOB2": IOB2,
    "tabs": IOB2.replace(" ", "\t"),
    "padding": IOB2.replace(" ", "   ").replace("\n", " \r\n") + "\n\n",
    "IOB1": "Ida I-PER\nHolt I-PER\n# O\nOslo I-LOC\nBergen B-LOC\n\nRome I-LOC\n| O",
    "BILOU": "Ida B-PER\nHolt L-PER\n# O\nOslo U-LOC\nBergen U-LOC\n\nRome U-LOC\n| O",
    "BIOES": "Ida B-PER\nHolt E-PER\n# O\nOslo S-LOC\nBergen S-LOC\n\nRome S-LOC\n| O",
    "an empty last column": re.sub(r"(.+)", r"\1 _", IOB2),
    "numbered, with chunks": re.sub(r"(\S+) (.+)", r"1 \1 B-NP \2", IOB2),
    "CoNLL-2003": "-DOCSTART- -X- -X- O\n\n" + IOB2.replace(" ", " NN B-NP "),
    "numbered": "# a remark\n# sent_id = O\n" + re.sub(r"(\S+) (.+)", r"1\t\1\t\2\t-\tO", IOB2),
    "numbered, with tags": re.sub(r"(\S+) (.+)", r"1\t\1\tNN\t\2", IOB2),
    "a sentence a line": "Ida|B-PER Holt|I-PER #|O Oslo|B-LOC Bergen|B-LOC\n"
    "# a remark\nRome|B-LOC ||O",
    "the same, with tags": "Ida|N|B-PER Holt|N|I-PER #|X|O Oslo|N|B-LOC Bergen|N|B-LOC\n"
    "Rome|N|B-LOC ||X|O",
}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_dialect_of_iob_reads_the_same(read, dialect):
    doc = read("a.iob", DIALECTS[dialect])
    assert doc.text == "Ida Holt # Oslo Bergen Rome | "
    assert (entities_of(doc), starts_of(doc)) == (ENTITIES, [0, 5])
    assert doc.has_annotation("ENT_IOB", require_complete=True)


def test_a_word_may_have_no_annotation(read):
    doc = read("a.bio", "Ida B-PER\nmet _\nKen -\nin O\nOslo ?\nWest I-LOC\n")
    assert [token.ent_iob_ for token in doc] == ["B", "", "", "O", "", "B"]


def test_a_word_may_look_like_a_comment(read):
    doc = read("a.iob", "#a=b B-X\n#c M-X\n# E-X\n")
    assert entities_of(doc) == [("#a=b #c #", "X")]


def test_documents_and_spacing_come_from_comments(blank, tmp_path):
    text = "# newdoc id = one\n# text = Ida's  here\nIda B-PER\n's O\nhere O\n\n# newdoc\nHi O\n"
    (tmp_path / "a.iob2").write_text(text)
    first, second = read_docs(tmp_path / "a.iob2", blank)
    assert (first.text, first.user_data["doc_id"], second.text) == ("Ida's here ", "one", "Hi ")
    (tmp_path / "b.ner").write_text("Hi O\n\n" * 120)
    assert [len(doc) for doc in read_docs(tmp_path / "b.ner", blank)] == [50, 50, 20]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Ida B-PER\nHolt\n", "line 2: expected a word and its tag"),
        ("Ida PER\n", "line 1: 'PER' is not an entity tag"),
        ("Ida NN B-NP B-PER\nHolt NN I-NP\n", "line 2: it has 3 columns"),
        ("Ida|B-PER met Ken|B-PER\n", "line 1: expected a word and its tag"),
        ("go O\n#nyc LOC\n", "line 2: 'LOC' is not an entity tag"),
        ("Ida\tB-PER|B-ORG\n", "line 1: .* is not an entity tag"),
        ("Ida,B-PER\n", "line 1: expected a word and its tag"),
    ],
)
def test_bad_iob_is_named(read, text, message):
    with pytest.raises(FormatError, match=message):
        read("a.iob", text)


def test_json_lines_keep_entities(read, tmp_path):
    write_docs([read("a.iob", IOB2)], path := tmp_path / "out.jsonl")
    first = json.loads(path.read_text())["ents"][0]
    assert first == {"text": "Ida Holt", "label": "PER", "start_char": 0, "end_char": 8}
    assert entities_of(read("b.jsonl", path.read_text())) == ENTITIES


def test_a_record_without_ents_has_no_annotation(read):
    assert not read("a.jsonl", '{"text": "Ida"}').has_annotation("ENT_IOB")
    assert read("a.jsonl", '{"text": "Ida", "ents": []}')[0].ent_iob_ == "O"


def test_an_ents_field_of_another_shape_is_kept(read, tmp_path):
    doc = read("a.jsonl", '{"text": "Ida left", "ents": ["mine"]}')
    doc.ents = [Span(doc, 0, 1, "PER")]
    write_docs([doc], path := tmp_path / "out.jsonl")
    record = json.loads(path.read_text())
    assert (record["ents"], record["structpred_ents"][0]["text"]) == (["mine"], "Ida")


def ents_at(*extents):
    return [{"start_char": start, "end_char": end, "label": "X"} for start, end in extents]


def test_entities_that_overlap_cost_no_others(read, tmp_path):
    ents = ents_at((0, 3), (0, 8), (12, 16))
    doc = read("a.jsonl", json.dumps({"text": "Ida Holt of Oslo", "ents": ents}))
    assert [token.ent_iob_ for token in doc] == ["", "", "O", "B"]
    write_docs([doc], path := tmp_path / "out.jsonl")
    assert json.loads(path.read_text())["ents"] == ents


@pytest.mark.parametrize("extent", [(0, 99), (3, 4), (-1, 2)])
def test_an_entity_outside_the_words_is_wrong_only_in_gold_data(read, tmp_path, extent):
    line = json.dumps({"text": "Ida Holt", "ents": ents_at(extent)})
    with pytest.raises(FormatError, match="line 1: the entity"):
        read("a.jsonl", line)
    write_docs([read("a.jsonl", line, gold=False)], path := tmp_path / "out.jsonl")
    assert json.loads(path.read_text())["ents"] == ents_at(extent)
    assert not read("b.jsonl", path.read_text()).has_annotation("ENT_IOB")


def test_json_lines_keep_which_words_have_no_annotation(read, tmp_path):
    doc = read("a.iob", "Ida B-PER\nof _\nOslo _\nleft O\n")
    write_docs([doc], path := tmp_path / "out.jsonl")
    assert [token.ent_iob_ for token in read("b.jsonl", path.read_text())] == ["B", "", "", "O"]


ADA = {"start": 0, "end": 3, "label": "PER"}
NOTHING, ONLY_ADA = ["", ""], ["B", "O"]


@pytest.mark.parametrize(
    ("fields", "tags"),
    [
        ({"ents": [ADA]}, ONLY_ADA),
        ({"ents": ents_at((0, 3))}, ONLY_ADA),
        ({"ents": [ents_at((0, 3))[0] | {"score": 0.9}]}, ONLY_ADA),
        ({"spans": [ADA]}, ONLY_ADA),
        ({"spans": [ADA | {"token_start": 0, "token_end": 0}], "answer": "accept"}, ONLY_ADA),
        ({"spans": [], "answer": "accept"}, ["O", "O"]),
        ({"tokens": [], "answer": "accept"}, ["O", "O"]),
        ({"spans": [ADA], "answer": "reject"}, NOTHING),
        ({"spans": [ADA], "answer": "ignore"}, NOTHING),
        ({"spans": [ADA], "answer": "accept", "_view_id": "ner"}, ["B", ""]),
        ({"spans": [ADA | {"answer": "reject"}]}, NOTHING),
        ({"ents": ents_at((4, 8)), "spans": [ADA], "answer": "accept"}, ONLY_ADA),
        ({"ents": ents_at((4, 8)), "spans": [ADA]}, ["O", "B"]),
        ({"spans": {"sc": [ADA]}}, NOTHING),
    ],
)
def test_the_entities_of_other_programs(read, fields, tags):
    doc = read("a.jsonl", json.dumps({"text": "Ada left", **fields}))
    assert [token.ent_iob_ for token in doc] == tags


@pytest.mark.parametrize("name", ["spans", "ents"])
def test_they_are_only_fields_in_a_text_to_annotate(read, name):
    doc = read("a.jsonl", json.dumps({"text": "Ada left", name: [ADA]}), gold=False)
    assert not doc.has_annotation("ENT_IOB")


def test_stripping_keeps_entities_and_what_is_missing(blank):
    words, pos = ["“", "Big", "\n", "Sur", "”", "Ida"], ["PUNCT", "X", "SPACE", "X", "PUNCT", "X"]
    doc = Doc(blank.vocab, words, pos=pos, ents=["B-LOC", "I-LOC", "I-LOC", "I-LOC", "O", None])
    assert [token.ent_iob_ for token in strip(doc)] == ["B", "I", ""]
    assert entities_of(strip(doc)) == [("big sur", "LOC")]


def test_the_page_nests_entities_with_mentions_and_escapes_labels(blank):
    doc = blank("Ida Holt of Oslo said she left")
    set_clusters(doc, [[(0, 4), (5, 6)]])
    doc.ents = [Span(doc, 0, 2, '"><script>'), Span(doc, 3, 4, "GPE")]
    write_html([doc], page := io.StringIO())
    assert '<b data-entity="&quot;&gt;&lt;script&gt;">Ida Holt</b> of' in page.getvalue()
    assert '<b data-entity="GPE">Oslo</b></mark> said' in page.getvalue()
