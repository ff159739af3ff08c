"""CSV and TSV: a document to a row."""

import re
import warnings
from collections.abc import Iterable, Iterator
from copy import copy
from itertools import dropwhile, islice
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.files.fields import Field, Numbered, unique_names
from spacy_structpred.files.limits import sample
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import (
    FormatError,
    Line,
    decoded,
    raw_parts,
    rereadable,
    whole_lines,
)
from spacy_structpred.formats.pending import Pending, docs_of, pending_timed_lines
from spacy_structpred.formats.records.documents import pending_records
from spacy_structpred.formats.tables.header import (
    NO_SEPARATOR,
    SEPARATORS,
    Header,
    find_header,
)
from spacy_structpred.formats.tables.rows import Dialect, Row, RowReader
from spacy_structpred.transcripts.timed_text.detection import timed_layout
from spacy_structpred.transcripts.timed_text.layouts import Layout

_SAMPLED_ROWS, _SAMPLED_CHARACTERS = 40, 1_000_000
_EXCELS_HINT = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.I)
_NO_HEADER = (
    "the table seems to have no header. Add a first row that names the columns, or if there is "
    "one, name the column of texts with --text-column"
)
_GUESSED_HEADER = (
    "this row is taken for the names of the columns, and is not annotated. If it is data, add a "
    "header above it. If not, --text-column confirms it."
)


def read_table(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    """Yield a Doc for each row. The other columns pass through as strings."""
    chosen = ReadOptions(**options)
    return docs_of(find_in_table(Path(path), chosen), nlp, chosen)


def find_in_table(path: Path, options: ReadOptions) -> Iterator[Pending]:
    parts = rereadable(decoded(raw_parts(path, options.encoding), path, options.encoding))
    if not (start := [part for _, part in islice(copy(parts), 2)]):
        return
    if not options.text_column and timed_layout(start) is Layout.TABLE:
        yield pending_timed_lines(Layout.TABLE, whole_lines(parts, path), path)
        return
    separators = SEPARATORS + NO_SEPARATOR
    if hint := _EXCELS_HINT.fullmatch(start[0]):
        separators = hint[1] + NO_SEPARATOR
        next(parts)
    dialect, header = _dialect_and_header(parts, separators, path, options)
    if header.may_be_data:
        warnings.warn(f"{path}, line {header.row.line}: {_GUESSED_HEADER}", stacklevel=2)
    rows = RowReader(parts, dialect, options.max_length)
    below = dropwhile(lambda row: row.line <= header.row.line, rows)
    yield from pending_records(_records(below, header), path, options)


def _dialect_and_header(
    parts: Iterator[Line], separators: str, path: Path, options: ReadOptions
) -> tuple[Dialect, Header]:
    found = []
    for separator in separators:
        # At first blanks are skipped, so that they do not hide the quotation marks after them.
        dialect = Dialect(separator, skips_blanks=True, may_have_bare_quotes=separator == "\t")
        first = islice(RowReader(copy(parts), dialect, options.max_length), _SAMPLED_ROWS)
        rows = list(sample(first, lambda row: sum(map(len, row.cells)), _SAMPLED_CHARACTERS))
        if header := find_header(rows, separator, options.text_column):
            found.append((separator, header))
    if not found:
        if rows and not rows[0].cells:  # It is too long.
            raise FormatError(path, rows[0].line, rows[0].fault)
        raise FormatError(path, rows[0].line if rows else None, _NO_HEADER)
    separator, header = max(found, key=lambda pair: pair[1].rank)
    line = next(part for number, part in copy(parts) if number == header.row.line)
    return _dialect_of(line, separator, path), header


def _dialect_of(header: str, separator: str, path: Path) -> Dialect:
    is_tsv = separator == "\t" or (separator == NO_SEPARATOR and ".tsv" in path.suffixes)
    # Someone who types `id, text` types the other rows so too. ` id , text ` pads only the names.
    has_blanks = header.count(f"{separator} ") == header.count(separator) > 0
    is_padded = header.startswith(" ") or f" {separator}" in header
    is_quoted = header.lstrip().startswith('"')
    return Dialect(separator, has_blanks and not is_padded, is_tsv and not is_quoted)


def _records(rows: Iterable[Row], header: Header) -> Iterator[Numbered]:
    """A column without a name is kept in the rows in which it has something."""
    given = [cell.strip() for cell in header.row.cells]
    # Some programs end only the header with a separator, and some only the other rows.
    fewest = max(i + 1 for i, name in enumerate(given) if name)
    most = max(len(given), min((len(row.cells) for row in header.below), default=0))
    names = unique_names([name or f"column_{i}" for i, name in enumerate(given, start=1)])
    for line, cells, fault in rows:
        if fault:
            yield line, fault
        elif not fewest <= len(cells) <= most or any(map(str.strip, cells[len(given) :])):
            yield line, _ragged(len(cells), len(given))
        elif len(given) == 1 or list(map(str.strip, cells)) != given:  # Joined files repeat it.
            columns = zip(names, given, cells)
            yield line, {name: Field.of(cell) for name, own, cell in columns if own or cell}


def _ragged(n_cells: int, n_columns: int) -> str:
    return (
        f"the header has {n_columns} cells, and this row has {n_cells}. A cell that holds the "
        "separator or a line break must be in quotation marks"
    )
