"""A CSV table of who is in each document, for a spreadsheet."""

from collections.abc import Iterable, Iterator
from typing import TextIO

from spacy.tokens import Doc

from spacy_structpred.doc.keys import DOC_ID
from spacy_structpred.doc.referents.entities import characters_in
from spacy_structpred.formats.reports.spreadsheet import write_table

_COLUMNS = ("document", "name", "other_names", "kind", "gender", "mentions", "quotes")


def write_characters(docs: Iterable[Doc], file: TextIO) -> None:
    """A row for each character, the most mentioned of a document first."""
    write_table(file, _COLUMNS, _rows(docs))


def _rows(docs: Iterable[Doc]) -> Iterator[tuple[str | int, ...]]:
    for number, doc in enumerate(docs, start=1):
        document = str(doc.user_data.get(DOC_ID, number))
        for entity in characters_in(doc):
            texts = document, entity.name, "; ".join(entity.other_names), entity.kind, entity.gender
            yield *texts, len(entity.mentions), len(entity.quotes)
