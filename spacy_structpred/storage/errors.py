"""What bad input raises, and how to say it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

INPUT_ERRORS = (ValueError, OSError, MemoryError)


def describe(error: BaseException) -> str:
    file = getattr(error, "filename", None)
    if isinstance(error, MemoryError):
        return f"{file}: out of memory" if file else "Out of memory."
    if isinstance(error, OSError) and file:
        return f"{file}: {error.strerror}"
    return str(error).strip()


@contextmanager
def naming(file: Path | str) -> Iterator[None]:
    """A full disk and a lack of memory come without a file's name, so give them this one."""
    try:
        yield
    except (OSError, MemoryError) as error:
        is_from_system = isinstance(error, MemoryError) or error.errno
        if is_from_system and not getattr(error, "filename", None):
            error.filename = str(file)  # type: ignore[union-attr]
        raise
