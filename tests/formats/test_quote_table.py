"""The table of quotes, and hearers in records."""

import csv
import json

import pytest
import spacy

from spacy_structpred.doc.clusters import set_clusters
from spacy_structpred.doc.extensions.coref import register_coref_extensions
from spacy_structpred.doc.keys import DOC_ID, QUOTES
from spacy_structpred.doc.offset_rows import QUOTE_HEARERS, QUOTE_SPEAKERS
from spacy_structpred.doc.span_groups import set_spans
from spacy_structpred.formats import read_jsonl, write_docs

TEXT = 'Ida Holt came in.\n\n"Sit\ndown, Bo," she said.\n\n"=1+1; -2," said Bo.\n\n"Who?"'


@pytest.fixture(scope="module")
def parse():
    return spacy.load("spacy_structpred", exclude=["latent_coref"])


@pytest.fixture
def doc(parse):
    register_coref_extensions()
    doc = parse(TEXT)

    def at(words, after=""):
        start = TEXT.index(words, TEXT.index(after))
        return [start, start + len(words)]

    quotes = at('"Sit\ndown, Bo,"'), at('"=1+1; -2,"'), at('"Who?"')
    ida, she, bo = at("Ida Holt"), at("she"), at("Bo", after="said Bo")
    set_clusters(doc, [[(s.start, s.end) for s in (doc.char_span(*ida), doc.char_span(*she))]])
    set_spans(doc, QUOTES, [doc.char_span(*quote) for quote in quotes])
    QUOTE_SPEAKERS.set(doc, [quotes[0] + she, quotes[1] + bo])
    QUOTE_HEARERS.set(doc, [quotes[0] + at("Bo"), quotes[1] + she])
    doc.user_data[DOC_ID] = "story"
    return doc


def rows_of(docs, path):
    write_docs(docs, path, "quotes")
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_each_quote_has_a_row_with_the_names_of_its_parties(doc, tmp_path):
    rows = rows_of([doc], tmp_path / "quotes.csv")
    parties = [(row["document"], row["speaker"], row["hearer"], row["line"]) for row in rows]
    assert parties == [
        ("story", "Ida Holt", "Bo", "3"),
        ("story", "Bo", "Ida Holt", "6"),
        ("story", "", "", "8"),
    ]
    assert rows[0]["quote"] == '"Sit down, Bo,"'
    places = [TEXT[int(row["start_char"]) : int(row["end_char"])] for row in rows]
    assert places == [quote.text for quote in doc.spans[QUOTES]]


def test_a_quote_is_no_formula(doc, tmp_path):
    assert rows_of([doc], tmp_path / "quotes.csv")[1]["quote"] == "'\"=1+1;' -2,\""


def test_a_text_without_quotes_has_no_rows(parse, tmp_path):
    assert rows_of([parse("It rained."), parse("")], tmp_path / "quotes.csv") == []


def test_hearers_outlast_a_record(doc, parse, tmp_path):
    write_docs([doc], path := tmp_path / "story.jsonl")
    hearers = [quote.get("hearer") for quote in json.loads(path.read_text("utf-8"))["quotes"]]
    assert hearers == ["Bo", "Ida Holt", None]
    (read,) = read_jsonl(path, parse)
    assert [str(quote._.quote_hearer) for quote in read.spans[QUOTES]] == ["Bo", "she", "None"]
