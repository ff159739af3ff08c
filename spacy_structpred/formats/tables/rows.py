"""Split the lines of a table into rows of cells."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spacy_structpred.files.limits import cost_of, room_for, too_long
from spacy_structpred.files.source import LINE_ENDS, Line

_UNCLOSED = "a cell opens with a quotation mark that is not closed, or has one that is not doubled"
_QUOTED = re.compile(r'\A"([^"]*)"\Z')


class Dialect(NamedTuple):
    separator: str
    skips_blanks: bool = False  # After each separator.
    # Many programs never quote the cells of a TSV file, so its quotation marks may be text.
    may_have_bare_quotes: bool = False


class Row(NamedTuple):
    line: int
    cells: list[str]
    fault: str = ""  # If there is one, the cells are only a guess.


class RowReader:
    """Yields the rows that are not empty. After a stray quotation mark, it tries the next line."""

    def __init__(self, parts: Iterable[Line], dialect: Dialect, max_length: int) -> None:
        self._parts, self._dialect, self._max_length = iter(parts), dialect, max_length
        self._room = room_for(max_length)
        self._returned: deque[Line] = deque()
        self._lines: list[Line] = []  # Those of the row that is being read.
        self._width = 0  # That of the row before.
        self._has_bare_quotes = False
        # The limit is one for the whole process, so it is never lowered.
        csv.field_size_limit(max(csv.field_size_limit(), min(self._room, 2**31 - 1)))

    def __iter__(self) -> Iterator[Row]:
        try:
            while row := self._row():
                if row.fault or any(map(str.strip, row.cells)):
                    self._width = len(row.cells)
                    yield row
        except OverflowError:
            cause = too_long(self._max_length)
            if len(self._lines) > 1:
                cause = f"{_UNCLOSED}, or else {cause}"
            yield Row(self._lines[0][0], [], f"{cause}. The rest of the file is not read")

    def _row(self) -> Row | None:
        self._lines = []
        separator, skips_blanks, may_be_bare = self._dialect
        reader = csv.reader(
            self._more_lines(), delimiter=separator, skipinitialspace=skips_blanks, strict=True
        )
        try:
            if (cells := next(reader, None)) is None:
                return None
        except csv.Error:
            return self._first_line_as_it_stands()
        except OverflowError:
            if not (may_be_bare and len(self._lines) > 1):
                raise
            return self._first_line_as_it_stands()
        if may_be_bare and '"' in self._lines[0][1] and self._are_quotes_text(cells):
            return self._first_line_as_it_stands()
        return Row(self._lines[0][0], cells)

    def _are_quotes_text(self, cells: list[str]) -> bool:
        """Whether no program that quotes cells would have written these lines."""
        separator, lines = self._dialect.separator, [line for _, line in self._lines]
        if len(lines) > 1:  # The quotation marks would swallow whole rows.
            widths = {line.count(separator) + 1 for line in lines if line.strip()}
            return self._width > 1 and widths == {self._width}
        bare = lines[0].rstrip("\r\n").split(separator)
        if len(bare) != len(cells):
            return False
        quoted = [cell for cell, written in zip(cells, bare) if cell != written]
        if any('"' in cell for cell in quoted) or "" in quoted or len(quoted) == len(cells) > 1:
            return False
        # Excel quotes a cell for a comma too.
        return self._has_bare_quotes or not any("," in cell for cell in quoted)

    def _first_line_as_it_stands(self) -> Row:
        (number, line), *others = self._lines
        self._returned.extendleft(reversed(others))
        cells = line.rstrip("\r\n").split(self._dialect.separator)
        self._has_bare_quotes = True
        if self._dialect.may_have_bare_quotes:
            return Row(number, cells)
        are_paired = all(cell.count('"') % 2 == 0 and '\\"' not in cell for cell in cells)
        cells = [_QUOTED.sub(r"\1", cell) for cell in cells]
        return Row(number, cells, "" if are_paired else _UNCLOSED)

    def _more_lines(self) -> Iterator[str]:
        room = self._room
        while line := self._returned.popleft() if self._returned else self._next_line():
            self._lines.append(line)
            if (room := room - cost_of(line[1])) < 0:
                raise OverflowError
            # Files joined with `cat` have marks in the middle.
            yield line[1].lstrip("\ufeff") if len(self._lines) == 1 else line[1]

    def _next_line(self) -> Line | None:
        """Of a line that is too long, only enough to show that."""
        number, parts, size = 0, [], 0
        for number, part in self._parts:  # noqa: B007
            parts.append(part)
            size += cost_of(part)
            if part.endswith(LINE_ENDS) or size > 2 * self._room:
                break
        return (number, "".join(parts)) if parts else None
