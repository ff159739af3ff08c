"""How large a document may be."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy_structpred.files.source import FormatError

# In characters of text. War and Peace has a third as many.
MAX_LENGTH = 10_000_000


def too_long(max_length: int) -> str:
    return (
        f"the document is longer than the limit of {max_length:,} characters. "
        "Split it, or raise the limit with --max-length"
    )


def bounded(
    lines: Iterable[tuple[int, str]], path: Path, max_length: int, overhead: int = 1
) -> Iterator[tuple[int, str]]:
    """The numbered lines of one document, as long as they can hold no more than the limit.

    A format with markup takes up to `overhead` characters for each one of its text.
    """
    room = max_length * overhead + 1  # The last line needs no line end.
    for number, line in lines:
        room -= len(line) + 1
        if room < 0:
            raise FormatError(path, None, too_long(max_length))
        yield number, line
