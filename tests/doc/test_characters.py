"""Who is in a text: as records, as a table, in JSON Lines and on the page."""

import csv
import io
import json
import re
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, Span

from spacy_structpred.doc.clusters import set_clusters
from spacy_structpred.doc.keys import DOC_ID, PARTIAL
from spacy_structpred.doc.offset_rows import TRAITS
from spacy_structpred.doc.referents.entities import entities_in
from spacy_structpred.doc.span_groups import set_spans
from spacy_structpred.formats import FormatError, read_docs, strip, write_docs
from tests.support.helpers import STORY
from tests.support.marked import marked_doc, with_quotes

SCENE = (
    "<A lamp>3 fell and <it>3 broke. “Sorry,” said <Zoë Lund>. “Why?” asked <Mr. Berg>2. "
    "<Zoë> knew <he>2 liked <her>. “Hush!” said Omar. “No.”"
)
HEADER = ["document", "name", "other_names", "kind", "gender", "mentions", "quotes"]


@pytest.fixture
def scene(blank):
    blank.add_pipe("sentencizer")
    return with_quotes(marked_doc(blank, SCENE), "Zoë Lund", "Mr. Berg", "Omar", None)


def rows_of(data):
    assert data.startswith("\ufeff".encode())
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def written(doc, path):
    write_docs([doc], path)
    return path.read_text("utf-8")


def read_record(record, nlp, folder):
    (folder / "in.jsonl").write_text(json.dumps(record))
    return next(read_docs(folder / "in.jsonl", nlp))


def test_a_record_for_each_cluster(scene):
    assert [
        (*e[:4], len(e.mentions), [q.text for q in e.quotes]) for e in scene._.coref_entities
    ] == [
        ("Zoë Lund", ["Zoë"], "person", "female", 3, ["“Sorry,”"]),
        ("A lamp", [], "thing", "", 2, []),
        ("Mr. Berg", [], "person", "male", 2, ["“Why?”"]),
    ]


@pytest.mark.parametrize(
    ("counts", "name"),
    [
        ({"Ida Lund": 1, "Lund": 60, "Omar Lund": 1}, "Ida Lund"),
        ({"Omar Berg": 2, "Ida": 200, "Ida Lund": 5, "Ida Berg": 1}, "Ida Lund"),
        ({"Ida": 200, "Ida Berg": 1}, "Ida"),
        ({"Ida": 30, "Miss Ida Lund": 1}, "Ida Lund"),
        ({"Ida Lund": 3, "Mrs. Lund": 100, "Lund": 2}, "Mrs. Lund"),
        ({"Ida Lund": 1, "Ms. Lund": 6}, "Ida Lund"),
        ({"Berg": 50, "Mr. Berg": 40, "Omar Berg": 1}, "Mr. Berg"),
        ({"Ida": 9, "IDA LUND": 1}, "Ida Lund"),
        ({"Colonel": 5, "Colonel Berg": 1}, "Colonel Berg"),
        ({"the Coastal Rail Board": 1, "CRB": 9}, "the Coastal Rail Board"),
        ({"the creature": 50, "Omar": 1}, "the creature"),
        ({"Mr. Lund": 3, "Mrs. Lund": 2, "she": 9}, "Mrs. Lund"),
    ],
)
def test_the_name_that_a_cluster_is_known_by(blank, counts, name):
    doc = marked_doc(blank, "".join(f"so <{text}> sat. " * n for text, n in counts.items()))
    assert doc._.coref_entities[0].name == name


def test_the_kind_comes_from_the_model_or_from_entity_types(blank):
    doc = marked_doc(blank, "<Lundco> grew, and <it> hired.")
    assert doc._.coref_entities[0].kind == ""
    doc.ents = [Span(doc, 0, 1, "ORG")]
    assert doc._.coref_entities[0].kind == "organization"
    TRAITS.set(doc, [[0, 6, "person", "male"]])
    assert doc._.coref_entities[0][2:4] == ("person", "male")


def test_a_genitive_is_not_the_name():
    morphs = ["Case=Gen", "Case=Gen", ""]
    doc = Doc(spacy.blank("nb").vocab, ["Ulfs", "Ulfs", "Ulf"], pos=["PROPN"] * 3, morphs=morphs)
    set_clusters(doc, [[(0, 1), (1, 2), (2, 3)]])
    assert entities_in(doc)[0][:2] == ("Ulf", [])


def test_a_speaker_is_named_by_the_turn(blank):
    doc = marked_doc(blank, "<i> lost <my> coat")
    set_spans(doc, "speakers", [Span(doc, 0, 4, "Caller")])
    assert doc._.coref_entities[0][:3] == ("Caller", [], "person")


def test_the_table(scene, tmp_path):
    write_docs([scene], tmp_path / "who.csv")
    assert rows_of((tmp_path / "who.csv").read_bytes()) == [
        HEADER,
        ["1", "Zoë Lund", "Zoë", "person", "female", "3", "1"],
        ["1", "Mr. Berg", "", "person", "male", "2", "1"],
        ["1", "Omar", "", "", "", "1", "1"],
    ]


@pytest.mark.parametrize(
    ("text", "cell"),
    [("=1+1", "'=1+1"), ("\t@A1", "'@A1"), ("-2\r\n+3", "'-2 +3"), ('a;"=1', "a;'\"=1")],
)
def test_no_cell_is_a_formula(blank, tmp_path, text, cell):
    doc = marked_doc(blank, "<i> lost <my> coat")
    doc.user_data[DOC_ID] = text
    set_spans(doc, "speakers", [Span(doc, 0, 4, text)])
    write_docs([doc], tmp_path / "who.csv")
    assert rows_of((tmp_path / "who.csv").read_bytes())[1][:2] == [cell, cell]


def test_the_table_in_each_mode_of_output(annotate):
    files = {"in/a.txt": STORY, "in/b.txt": STORY}
    piped = annotate("in", "--format", "characters", files=files).stdout_bytes
    assert [row[:2] for row in rows_of(piped)] == [HEADER[:2], ["a", "Nora"], ["b", "Nora"]]
    annotate("in", "-o", "all.csv", "--threads", 2)
    assert Path("all.csv").read_bytes() == piped
    annotate("in", "-o", "in", "--format", "characters")
    assert rows_of(Path("in/b.csv").read_bytes()) == rows_of(piped)[::2]
    assert "Skipped 2" in annotate("in", "-o", "in", "--format", "characters", "--resume").stderr


def test_json_lines_read_back(scene, blank, tmp_path):
    set_spans(scene, "speakers", [Span(scene, 0, 7, "Reader")])
    record = json.loads(written(scene, tmp_path / "a.jsonl"))
    first, last = record["sentences"][0], record["sentences"][-1]
    assert (first["speaker"], last["speaker"]) == ("Reader", None)
    assert first["resolved"].startswith("A lamp fell and the lamp broke.")
    assert [quote["speaker"] for quote in record["quotes"]] == [
        "Zoë Lund",
        "Mr. Berg",
        "Omar",
        None,
    ]
    doc = read_record(record, blank, tmp_path)
    assert doc.spans["quotes"][1]._.quote_speaker.text == "Mr. Berg"
    assert json.loads(written(doc, tmp_path / "b.jsonl"))["quotes"] == record["quotes"]


@pytest.mark.parametrize(
    ("field", "value", "scheme"),
    [
        ("partial", "names", "names"),
        ("partial", True, "unnamed"),
        ("partial", False, None),
        ("partial", 0.5, None),
        ("quotes", ["cheap", "dear"], None),
        ("quotes", [{"start_char": 0, "end_char": 2, "speaker": "Ann"}], None),
    ],
)
def test_a_field_comes_out_as_it_went_in(blank, tmp_path, field, value, scheme):
    doc = read_record({"text": "Hi there", field: value}, blank, tmp_path)
    assert doc.user_data.get(PARTIAL) == strip(doc).user_data.get(PARTIAL) == scheme
    assert json.loads(written(doc, tmp_path / "out.jsonl"))[field] == value


def test_a_quote_outside_its_text(blank, tmp_path):
    quote = {"start_char": 0, "end_char": 9, "speaker_mention": None}
    with pytest.raises(FormatError, match=r"line 1: the quote \[0, 9\] is empty or outside"):
        read_record({"text": "Hi", "quotes": [quote]}, blank, tmp_path)


def test_the_page_lists_characters_and_speakers(scene, tmp_path):
    page = written(scene, tmp_path / "a.html")
    assert re.findall("<bdi>(.*?)</bdi>", page) == ["Zoë Lund", "Mr. Berg", "Omar"]
    assert re.findall('<cite [^>]*title="(.*?)"></cite>“', page) == ["Zoë Lund", "Mr. Berg", "Omar"]


def test_a_page_takes_under_a_hundred_bytes_a_word(gold, tmp_path):
    write_docs([], tmp_path / "empty.html")
    write_docs(gold, tmp_path / "full.html")
    empty, full = ((tmp_path / f"{name}.html").stat().st_size for name in ("empty", "full"))
    assert full - empty < 100 * sum(map(len, gold))
