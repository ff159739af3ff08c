"""Open files as people save them, and say where one is wrong."""

import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import dropwhile, tee
from pathlib import Path
from typing import Any

import chardet

from spacy_structpred.files.compression import is_compressed, is_damage, through_compression
from spacy_structpred.files.foreign import kind_by_media_type
from spacy_structpred.storage.errors import naming
from spacy_structpred.storage.outputs import STANDARD_INPUT

# A line of a file, or a part of a long one, after the line's number.
Line = tuple[int, str]
LINE_ENDS = ("\n", "\r")
MAX_LINE_LENGTH = 100_000_000

# Only these show in the bytes. A guess among the others could garble a text without a warning.
_EVIDENT_ENCODINGS = "utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be".split()
_PART_SIZE = 1 << 16
_UNDECODED = re.compile("[\ud800-\udfff]")


class FormatError(ValueError):
    """An input file that cannot be read as it stands."""

    def __init__(self, path: Path, line: int | None, cause: str) -> None:
        super().__init__(path, line, cause)
        self.path = path
        self.line = line
        self.cause = cause

    def __str__(self) -> str:
        name = name_of(self.path)
        return f"{name}, line {self.line}: {self.cause}" if self.line else f"{name}: {self.cause}"


# Is told of a bad record. If it returns, the reader goes on with the next one.
ErrorHandler = Callable[[FormatError], None]


def raise_error(error: FormatError) -> None:
    raise error


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


@contextmanager
def open_input(path: Path) -> Iterator[io.BufferedReader]:
    """The bytes of a file, decompressed. `-` is standard input."""
    with naming(name_of(path)), _open(path) as raw, through_compression(raw, path, "rb") as file:
        try:
            yield file
        except Exception as error:
            if is_compressed(path) and is_damage(error):
                cause = f"it is cut short, damaged or no {path.suffix} file ({error})"
                raise FormatError(path, None, cause) from error
            raise


def numbered_lines(path: Path, encoding: str | None = None) -> Iterator[Line]:
    """Yield (number, line) without line ends or byte-order marks, each as soon as it has come.

    Unicode encodings are recognised. Others must be named: they cannot be told apart.
    """
    return decoded(raw_lines(path, encoding), path, encoding)


def raw_lines(path: Path, encoding: str | None = None) -> Iterator[Line]:
    """As `numbered_lines`, with the bytes that are no text left in as surrogate escapes."""
    return whole_lines(raw_parts(path, encoding), path)


def raw_parts(path: Path, encoding: str | None = None) -> Iterator[Line]:
    """Each line with its number and its own line end. A long one comes in several parts."""
    with open_input(path) as file:
        encoding = _evident_encoding(file.peek(1), path) or encoding or "utf-8"
        text = io.TextIOWrapper(file, encoding, errors="surrogateescape", newline="")
        number, ahead = 1, ""
        try:
            while part := ahead or text.readline(_PART_SIZE):
                may_be_cut = len(part) == _PART_SIZE and part.endswith("\r")
                if (ahead := text.readline(_PART_SIZE) if may_be_cut else "") == "\n":
                    part, ahead = part + ahead, ""
                yield number, part
                number += part.endswith(LINE_ENDS)
        except UnicodeError:
            raise FormatError(path, number, _wrong_encoding(encoding)) from None
        finally:
            if not file.closed:
                text.detach()  # Leave standard input open.


def whole_lines(parts: Iterable[Line], path: Path) -> Iterator[Line]:
    """Files joined with `cat` have byte-order marks in the middle."""
    begun: list[str] = []
    for number, part in parts:
        if not part.endswith(LINE_ENDS):
            begun.append(part)
            if (len(begun) - 1) * _PART_SIZE + len(part) > MAX_LINE_LENGTH:
                raise FormatError(path, number, f"over {MAX_LINE_LENGTH:,} characters long")
            continue
        if begun:
            part, begun = "".join([*begun, part]), []
        yield number, part.rstrip("\r\n").lstrip("\ufeff")
    if begun:
        yield number, "".join(begun).lstrip("\ufeff")


def decoded(lines: Iterable[Line], path: Path, encoding: str | None) -> Iterator[Line]:
    """Pass on those of `raw_lines` that are text, and raise at the first that is not."""
    for number, line in lines:
        if not line.isascii() and _UNDECODED.search(line):
            raise FormatError(path, number, _wrong_encoding(encoding or "utf-8"))
        yield number, line


def rereadable(parts: Iterable[Line]) -> Iterator[Line]:
    """From the first that has text. A `copy` reads ahead: standard input comes only once."""
    return tee(dropwhile(lambda part: part[1].isspace(), parts), 1)[0]


def _open(path: Path) -> AbstractContextManager[Any]:
    if path != STANDARD_INPUT:
        return path.open("rb")
    if isinstance(sys.stdin.buffer, io.BufferedReader):
        return nullcontext(sys.stdin.buffer)  # A second buffer would wait until it is full.
    return io.BufferedReader(io.BytesIO(sys.stdin.buffer.read()))


def _evident_encoding(start: bytes, path: Path) -> str | None:
    found = chardet.detect(
        start if len(start) >= 10 else start * 3,  # chardet sees no UTF-16 in fewer bytes.
        max_bytes=1024,
        include_encodings=_EVIDENT_ENCODINGS,
        no_match_encoding=None,
        empty_input_encoding=None,
        compat_names=False,
    )
    if kind := kind_by_media_type(found["mime_type"] or ""):
        raise FormatError(path, None, kind.refusal)
    return found["encoding"]


def _wrong_encoding(encoding: str) -> str:
    return (
        f"this is not {encoding.upper().removesuffix('-SIG')} text. Unless it is a binary file, "
        "save it as UTF-8, or name its encoding (for Windows-1252: --encoding cp1252)"
    )
