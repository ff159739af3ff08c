"""What a CSV file needs to open rightly and safely in a spreadsheet."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TextIO

from spacy.tokens import Doc

from spacy_structpred.doc.keys import DOC_ID
from spacy_structpred.doc.referents.phrases import one_line

# Where the list separator is a semicolon, Excel starts a new cell after each one.
_START_OF_A_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-=+@－＝＋＠])")
_LONGEST_CELL = 32_000  # Excel's limit is 32,767 characters.

Row = Sequence[str | int]
# A Doc's id, if it has one, and its rows.
DocRows = tuple[str | None, list[Row]]


class Sheet(NamedTuple):
    """A kind of table. Before `columns` comes one with each Doc's id, or else its number."""

    columns: Sequence[str]
    rows_of: Callable[[Doc], Iterable[Row]]

    def render(self, doc: Doc) -> DocRows:
        document = _as_text(str(doc.user_data[DOC_ID])) if DOC_ID in doc.user_data else None
        rows = self.rows_of(doc)
        return document, [[_as_text(c) if isinstance(c, str) else c for c in row] for row in rows]

    def join(self, rendered: Iterable[DocRows], file: TextIO) -> None:
        if not file.isatty():
            file.write("\ufeff")  # Without this mark, Excel does not read a file as UTF-8.
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["document", *self.columns])
        for number, (document, rows) in enumerate(rendered, start=1):
            table.writerows([number if document is None else document, *row] for row in rows)


def _as_text(cell: str) -> str:
    """After an apostrophe, a spreadsheet runs no formula."""
    printable = one_line(cell.replace("\0", " "))
    return _START_OF_A_FORMULA.sub(r"\1'", printable)[:_LONGEST_CELL]
