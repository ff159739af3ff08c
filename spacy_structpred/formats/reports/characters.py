"""A CSV table of who is in each document, for a spreadsheet."""

import csv
import re
from collections.abc import Iterable
from typing import TextIO

from spacy.tokens import Doc

from spacy_structpred.doc.keys import DOC_ID
from spacy_structpred.doc.referents.entities import is_character, with_lone_speakers
from spacy_structpred.doc.referents.phrases import one_line

_COLUMNS = ("document", "name", "other_names", "kind", "gender", "mentions", "quotes")
# Where the list separator is a semicolon, Excel starts a new cell after each one.
_START_OF_A_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-=+@－＝＋＠])")
_LONGEST_CELL = 32_000  # Excel's limit is 32,767 characters.


def write_characters(docs: Iterable[Doc], file: TextIO) -> None:
    """A row for each character, the most mentioned of a document first."""
    if not file.isatty():
        file.write("\ufeff")  # Without this mark, Excel does not read a file as UTF-8.
    table = csv.writer(file, lineterminator="\n")
    table.writerow(_COLUMNS)
    for number, doc in enumerate(docs, start=1):
        document = str(doc.user_data.get(DOC_ID, number))
        for entity in filter(is_character, with_lone_speakers(doc)):
            texts = document, entity.name, "; ".join(entity.other_names), entity.kind, entity.gender
            table.writerow([*map(_as_text, texts), len(entity.mentions), len(entity.quotes)])


def _as_text(cell: str) -> str:
    """After an apostrophe, a spreadsheet runs no formula."""
    printable = one_line(cell.replace("\0", " "))
    return _START_OF_A_FORMULA.sub(r"\1'", printable)[:_LONGEST_CELL]
