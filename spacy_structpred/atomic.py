"""Write files and folders so that a reader sees the old version or the new, never half."""

import os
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
    # A mount point cannot be renamed, and the working directory should not be.
    is_fixed = path.is_dir() and (os.path.ismount(path) or path == Path.cwd())
    scratch = _hidden_sibling(path / path.name if is_fixed else path, "partial")
    try:
        yield scratch
        for part in list(scratch.iterdir()) if is_fixed else [scratch]:
            _move_over(part, path / part.name if is_fixed else path)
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


def _move_over(new: Path, path: Path) -> None:
    if path.exists():
        shutil.copymode(path, new)
    if new.is_dir() and path.is_dir():
        # A folder cannot be renamed over another that has files in it.
        previous = path.replace(_hidden_sibling(path, "previous"))
        try:
            new.replace(path)
        except BaseException:
            if not path.exists():
                previous.replace(path)
            raise
        shutil.rmtree(previous)
    else:
        new.replace(path)


def _hidden_sibling(path: Path, suffix: str) -> Path:
    return path.with_name(f".{path.name[:100]}.{secrets.token_hex(4)}.{suffix}")
