"""Write files and folders so that a reader sees the old version or the new, never half."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` if the block succeeds."""
    if path.exists() and not (path.is_file() or path.is_dir()):
        yield path  # A pipe or a device must be written to, not replaced.
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = _hidden_sibling(path, "partial")
    try:
        yield scratch
        if path.exists():
            shutil.copymode(path, scratch)
        if scratch.is_dir() and path.is_dir():
            # A folder cannot be renamed over another that has files in it.
            previous = path.replace(_hidden_sibling(path, "previous"))
            scratch.replace(path)
            shutil.rmtree(previous)
        else:
            scratch.replace(path)
    finally:
        if scratch.is_dir():
            shutil.rmtree(scratch)
        else:
            scratch.unlink(missing_ok=True)


@contextmanager
def writing_text(path: Path) -> Iterator[TextIO]:
    """Open a UTF-8 file that appears under its name only when it is complete."""
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        yield file


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def _hidden_sibling(path: Path, suffix: str) -> Path:
    return path.with_name(f".{path.name[:100]}.{secrets.token_hex(4)}.{suffix}")
