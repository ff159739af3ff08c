"""What a CSV file needs to open rightly and safely in a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import TextIO

from spacy_structpred.doc.referents.phrases import one_line

# Where the list separator is a semicolon, Excel starts a new cell after each one.
_START_OF_A_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-=+@－＝＋＠])")
_LONGEST_CELL = 32_000  # Excel's limit is 32,767 characters.


def write_table(file: TextIO, columns: Sequence[str], rows: Iterable[Sequence[str | int]]) -> None:
    if not file.isatty():
        file.write("\ufeff")  # Without this mark, Excel does not read a file as UTF-8.
    table = csv.writer(file, lineterminator="\n")
    table.writerow(columns)
    table.writerows([_as_text(c) if isinstance(c, str) else c for c in row] for row in rows)


def _as_text(cell: str) -> str:
    """After an apostrophe, a spreadsheet runs no formula."""
    printable = one_line(cell.replace("\0", " "))
    return _START_OF_A_FORMULA.sub(r"\1'", printable)[:_LONGEST_CELL]
