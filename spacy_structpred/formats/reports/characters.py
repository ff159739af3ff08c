"""A CSV table of who is in each document, for a spreadsheet."""

from collections.abc import Iterable, Iterator
from typing import TextIO

from spacy.tokens import Doc

from spacy_structpred.doc.referents.entities import characters_in
from spacy_structpred.formats.reports.spreadsheet import Row, Sheet

_COLUMNS = ("name", "other_names", "kind", "gender", "mentions", "quotes")


def write_characters(docs: Iterable[Doc], file: TextIO) -> None:
    """A row for each character, the most mentioned of a document first."""
    CHARACTER_SHEET.join(map(CHARACTER_SHEET.render, docs), file)


def _rows(doc: Doc) -> Iterator[Row]:
    for name, other_names, kind, gender, n_mentions, n_quotes in characters_in(doc):
        yield name, "; ".join(other_names), kind, gender, n_mentions, n_quotes


CHARACTER_SHEET = Sheet(_COLUMNS, _rows)
