"""A CSV table of who is in each document, for a spreadsheet."""

from collections.abc import Iterable, Iterator
from typing import TextIO

from spacy.tokens import Doc

from spacy_structpred.doc.referents.entities import characters_in
from spacy_structpred.formats.reports.spreadsheet import DocRows, Row, join_rows, render_rows

_COLUMNS = ("name", "other_names", "kind", "gender", "mentions", "quotes")


def write_characters(docs: Iterable[Doc], file: TextIO) -> None:
    """A row for each character, the most mentioned of a document first."""
    join_characters(map(render_characters, docs), file)


def render_characters(doc: Doc) -> DocRows:
    return render_rows(doc, _rows(doc))


def join_characters(rendered: Iterable[DocRows], file: TextIO) -> None:
    join_rows(rendered, file, _COLUMNS)


def _rows(doc: Doc) -> Iterator[Row]:
    for name, other_names, *rest in characters_in(doc):
        yield name, "; ".join(other_names), *rest
