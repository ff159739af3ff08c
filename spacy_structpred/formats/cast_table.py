"""A user's cast: the table of characters that we write, as a spreadsheet or an editor saves it."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from unicodedata import normalize

from spacy_structpred.doc.referents.phrases import one_line
from spacy_structpred.files.limits import MAX_LENGTH
from spacy_structpred.files.source import FormatError, Line, raw_parts
from spacy_structpred.formats.tables.header import NO_SEPARATOR, SEPARATORS
from spacy_structpred.formats.tables.rows import Dialect, Row, RowReader
from spacy_structpred.lang import Lang
from spacy_structpred.lang.words import plain
from spacy_structpred.tasks.coref.characters.cast import GENDERS, KINDS, CastRow

_COLUMNS = {column: column for column in (*CastRow._fields, "mentions", "quotes")}
_COLUMNS |= {"othernames": "other_names", "other_name": "other_names", "aliases": "other_names"}
_COLUMNS |= {"character": "name", "sex": "gender"}
_UNKNOWN = dict.fromkeys(("", "unknown", "other", "none", "null", "na", "n_a", "nan"), "")
_GENDERS = {gender: gender for gender in GENDERS} | _UNKNOWN
_GENDERS |= dict.fromkeys(("m", "man", "masc"), "male")
_GENDERS |= dict.fromkeys(("f", "woman", "fem"), "female")
_KINDS = {kind: kind for kind in KINDS} | _UNKNOWN | {"organisation": "organization"}

_MOST_TITLE_ROWS = 20
_GUARD = re.compile(r"(^|;)'(?=[\s\"]*[-=+@－＝＋＠])")  # Against formulas
_NOT_UNICODE = "this is not UTF-8 text. Save it as UTF-8, which Excel calls CSV UTF-8"
_NO_HEADER = "no row names the columns. The first should be like: name,other_names,kind,gender"


def read_cast(path: Path) -> list[CastRow]:
    """Only the column `name` is needed. Other columns than those of a CastRow are passed over."""
    parts = list(_text_of(path))
    separator, header = _find_header(parts, path)
    columns = list(map(_column, header.cells))
    for column in CastRow._fields:
        if columns.count(column) > 1:
            raise FormatError(path, header.line, f"two columns are named {column}")
    rows: list[CastRow] = []
    for row in _rows(parts, separator):
        if row.line > header.line and list(map(_column, row.cells)) != columns:
            try:
                rows += filter(None, [_cast_row(row, columns, separator)])
            except ValueError as error:
                raise FormatError(path, row.line, str(error)) from None
    return rows


def _text_of(path: Path) -> Iterator[Line]:
    for number, part in raw_parts(path):
        try:
            part.encode()
        except UnicodeError:
            raise FormatError(path, number, _NOT_UNICODE) from None
        yield number, normalize("NFC", part.replace("\0", ""))


def _rows(parts: list[Line], separator: str) -> Iterator[Row]:
    return iter(RowReader(parts, Dialect(separator, skips_blanks=True), MAX_LENGTH))


def _find_header(parts: list[Line], path: Path) -> tuple[str, Row]:
    """The row with the most known columns, and the separator with which it has them."""
    found = [
        (len(known), -row.line, separator, row)
        for separator in SEPARATORS + NO_SEPARATOR
        for row in islice(_rows(parts, separator), _MOST_TITLE_ROWS)
        if "name" in (known := set(filter(None, map(_column, row.cells))))
        and (len(row.cells) > 1 or separator == NO_SEPARATOR)
    ]
    if not found:
        raise FormatError(path, None, _NO_HEADER)
    return max(found, key=lambda choice: choice[:2])[2:]


def _column(cell: str) -> str:
    return _COLUMNS.get(_key(cell), "")


def _key(cell: str) -> str:
    return "_".join(re.findall(r"\w+", cell.casefold()))


def _cast_row(row: Row, columns: list[str], separator: str) -> CastRow | None:
    if row.fault:
        raise ValueError(row.fault)
    if any(map(str.strip, row.cells[len(columns) :])):
        raise ValueError(
            f"the header has {len(columns)} cells, and this row has {len(row.cells)}. "
            f"A cell that holds {separator!r} must be in quotation marks"
        )
    cells = dict.fromkeys(CastRow._fields, "")
    cells.update(zip(columns, (_GUARD.sub(r"\1", cell.strip()) for cell in row.cells)))
    kind, gender = _choice(cells, "kind", _KINDS), _choice(cells, "gender", _GENDERS)
    names = [*_names(cells["name"], False), *_names(cells["other_names"], kind != "people")]
    if not names:
        return None
    return CastRow(one_line(cells["document"]), names[0], names[1:], kind, gender)


def _choice(cells: Mapping[str, str], column: str, values: Mapping[str, str]) -> str:
    if (key := _key(cells[column])) not in values:
        choices = ", ".join(dict.fromkeys(filter(None, values.values())))
        raise ValueError(f"the {column} {cells[column]!r} is none of {choices}. It may be empty")
    return values[key]


def _names(cell: str, may_have_commas: bool) -> list[str]:
    """Somebody who uses no semicolon may mean commas for them, but not that of `Acme, Inc.`"""
    names = re.split(r"[;\r\n]", cell)
    if may_have_commas and len(names) == 1:
        parts = cell.split(",")
        is_one = plain(parts[-1].strip()) in Lang.name_suffixes
        names = names if is_one else parts
    return list(filter(None, map(one_line, names)))
