"""Open text files as people save them, and say where one is wrong."""

import codecs
import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import cast

STANDARD_INPUT = Path("-")
MAX_LINE_LENGTH = 100_000_000

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_UNDECODED = re.compile("[\ud800-\udfff]")


class FormatError(ValueError):
    """An input file that cannot be read as it stands."""

    def __init__(self, path: Path, line: int | None, cause: str) -> None:
        super().__init__(path, line, cause)
        self.path = path
        self.line = line
        self.cause = cause

    def __str__(self) -> str:
        name = "standard input" if self.path == STANDARD_INPUT else str(self.path)
        return f"{name}, line {self.line}: {self.cause}" if self.line else f"{name}: {self.cause}"


# Is told of a bad record. If it returns, the reader goes on with the next one.
ErrorHandler = Callable[[FormatError], None]


def raise_error(error: FormatError) -> None:
    raise error


def numbered_lines(path: Path, encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """Yield (number, line) without line ends or byte-order marks. `-` is standard input.

    Unicode encodings are recognised. Others must be named: they cannot be told apart.
    """
    with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb") as raw:
        file = io.BufferedReader(cast(io.RawIOBase, raw))
        encoding = _detect_encoding(file.peek(256)[:256], encoding or "utf-8")
        text = io.TextIOWrapper(file, encoding, errors="surrogateescape")
        number = 0
        try:
            while line := text.readline(MAX_LINE_LENGTH + 1):
                number += 1
                if len(line) > MAX_LINE_LENGTH:
                    raise FormatError(path, number, f"over {MAX_LINE_LENGTH:,} characters long")
                if _UNDECODED.search(line):
                    raise FormatError(path, number, _wrong_encoding(encoding))
                # Files joined with `cat` have marks in the middle.
                yield number, line.rstrip("\n").lstrip("\ufeff")
        except UnicodeError:
            raise FormatError(path, number + 1, _wrong_encoding(encoding)) from None
        finally:
            if not raw.closed:
                text.detach().detach()  # Leave standard input open.


def _detect_encoding(start: bytes, default: str) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if start.startswith(mark):
            return encoding
    # Unmarked UTF-16 shows as a zero in every other byte.
    even_zeros, odd_zeros = start[0::2].count(0), start[1::2].count(0)
    if max(even_zeros, odd_zeros) > max(len(start) // 4, 1):
        return "utf-16-le" if odd_zeros > even_zeros else "utf-16-be"
    return default


def _wrong_encoding(encoding: str) -> str:
    return (
        f"this is not {encoding.upper()} text. Save it as UTF-8, or name its encoding "
        "(for Windows-1252: --encoding cp1252)"
    )
