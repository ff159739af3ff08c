"""Find a table's separator, and the row that names its columns, from its first rows."""

import re
from statistics import median, mode
from typing import NamedTuple

from spacy_structpred.formats.records.text_column import is_usual_name, named_column
from spacy_structpred.formats.tables.rows import Row

SEPARATORS = ",;\t|"
# No text has it, so with this separator a line is one cell, whatever commas it has.
NO_SEPARATOR = "\x1f"

_NUMBER_OR_DATE = re.compile(r"[^\w\s]{0,2} ?\d[\d\s.,:/+TZ-]*[^\w\s]?")
_DIGITS = re.compile(r"\d+")
_MISSING = {"", "-", "n/a", "na", "nan", "none", "null"}
_MOST_FULL_TITLES = 3  # Rows above the header that are as wide as it is.
_MOST_WORDS_IN_A_NAME = 3
_MOST_ROWS = 0.8


class Evidence(NamedTuple):
    """That a row is the header. The earlier fields weigh more."""

    names_the_text: bool
    is_above_numbers: bool
    has_usual_name: bool
    has_row_below: bool  # A title is often set off by an empty row.

    @property
    def is_strong(self) -> bool:
        return self.names_the_text or self.is_above_numbers or self.has_usual_name


class Header(NamedTuple):
    row: Row
    evidence: Evidence
    below: list[Row]

    @property
    def may_be_data(self) -> bool:
        """Only the meaning of its words tells `Anna,Nice lamp` from `Name,Open answer`."""
        names = (cell.strip() for cell in self.row.cells)
        is_sure = self.evidence.names_the_text or self.evidence.is_above_numbers
        return not is_sure and not any(name.isalpha() and is_usual_name(name) for name in names)

    @property
    def rank(self) -> tuple[bool, bool, Evidence, float, int]:
        """Among the headers that the separators give."""
        width = len(self.row.cells)
        n_fitting = sum(_fits(row, self.row) for row in self.below)
        share = (n_fitting + 1) / (len(self.below) + 1) if width > 1 else 0
        return self.evidence.names_the_text, share >= _MOST_ROWS, self.evidence, share, width


def find_header(rows: list[Row], separator: str, wanted: str | None) -> Header | None:
    """Rows above it are titles. None if the rows seem to be all data."""
    filled = [[i for i, cell in enumerate(row.cells) if cell.strip()] for row in rows]
    # If in doubt, that of the later rows, which are no titles.
    width = mode(columns[-1] + 1 for columns in reversed(filled) if columns) if any(filled) else 0
    used = {i for columns in filled for i in columns}
    best = None
    full_rows: list[int] = []  # How many cells each has filled.
    for place, (row, columns) in enumerate(zip(rows, filled)):
        names = [row.cells[i].strip() for i in columns]
        is_named = named_column(names, wanted) is not None
        if row.fault or not _has_separator(row, separator, is_named):
            continue
        is_title = len(row.cells) < width or (len(used) > 1 and columns == [min(used)])
        if is_title and not is_named:
            continue
        n_as_full = sum(n_filled >= len(names) for n_filled in full_rows)
        if n_as_full > _MOST_FULL_TITLES:
            break
        below = [each for each in rows[place + 1 :] if each.cells != row.cells]
        fitting = [each for each in below if _fits(each, row)]
        evidence = Evidence(
            is_named,
            _is_above_numbers(row, fitting),
            any(is_usual_name(name) and name.count(" ") < 2 for name in names),
            not below or below[0].line == row.line + 1,
        )
        is_at_top = place < 2 or rows[place - 1].line < row.line - 1
        if (evidence.is_strong or is_at_top) and _may_be_header(
            row, fitting, evidence, not n_as_full
        ):
            if not best or evidence > best.evidence:
                best = Header(row, evidence, below)
            if is_named:
                break
        is_set_off = not evidence.has_row_below and not place
        full_rows += [] if is_set_off else [len(names)]
    return best


def _has_separator(row: Row, separator: str, is_named: bool) -> bool:
    if separator != NO_SEPARATOR:
        return len(row.cells) > 1
    return is_named or not any(other in row.cells[0] for other in SEPARATORS)


def _may_be_header(row: Row, below: list[Row], evidence: Evidence, is_first: bool) -> bool:
    """A row that is not the first to be so full needs more in its favour."""
    if is_first and evidence.names_the_text:
        return True
    names = list(filter(None, map(str.strip, row.cells)))
    if _comes_again(row, below):
        return False
    if is_first and evidence.is_above_numbers:
        return True
    if any(map(_is_data, names)) or _is_like_the_rows_below(row, below):
        return False
    are_plain = all(" " not in name or is_usual_name(name) for name in names)
    if not is_first:
        return evidence.names_the_text or (are_plain and evidence.is_strong)
    # A form names its columns by its questions.
    others = [name for name in names if not name.endswith("?")]
    are_short = all(len(name.split()) <= _MOST_WORDS_IN_A_NAME for name in others)
    is_form = len(others) < len(names)
    return are_plain or evidence.is_strong or (are_short and (is_form or _has_prose(row, below)))


def _is_data(cell: str) -> bool:
    """A number, a sentence or JSON."""
    is_sentence = " " in cell and cell.endswith((".", "!"))
    return is_sentence or cell.startswith('{"') or bool(_NUMBER_OR_DATE.fullmatch(cell))


def _has_prose(row: Row, below: list[Row]) -> bool:
    columns = (_column(below, i) for i in range(len(row.cells)))
    lengths = (median(len(cell.split()) for cell in cells) for cells in columns if cells)
    return max(lengths, default=0) >= 2 * _MOST_WORDS_IN_A_NAME


def _fits(row: Row, header: Row) -> bool:
    """Either may end in empty cells that the other lacks."""
    size = min(len(row.cells), len(header.cells))
    return not any(map(str.strip, [*row.cells[size:], *header.cells[size:]]))


def _column(rows: list[Row], i: int) -> list[str]:
    cells = (row.cells[i].strip() for row in rows if i < len(row.cells))
    return list(filter(None, cells))


def _is_above_numbers(row: Row, below: list[Row]) -> bool:
    for i, name in enumerate(map(str.strip, row.cells)):
        cells = _column(below, i)
        is_word = name.lower() not in _MISSING and not _is_data(name)
        if is_word and cells and all(map(_NUMBER_OR_DATE.fullmatch, cells)):
            return True
    return False


def _comes_again(row: Row, below: list[Row]) -> bool:
    """As a label does, and the name of a column does not."""
    return any(cell.strip() in _column(below, i) for i, cell in enumerate(row.cells))


def _is_like_the_rows_below(row: Row, below: list[Row]) -> bool:
    return any(_is_one_of(cell.strip(), _column(below, i)) for i, cell in enumerate(row.cells))


def _is_one_of(cell: str, column: list[str]) -> bool:
    """A code with other digits, or a question among questions."""
    if _DIGITS.sub("0", cell) in (_DIGITS.sub("0", other) for other in column):
        return True
    return cell.endswith("?") and 2 * sum(other.endswith("?") for other in column) > len(column)
