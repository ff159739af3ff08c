"""Write files and folders so that a reader sees the old version or the new, never half.

The new version is a hidden draft beside the old one until it is complete. Its writer holds a
lock meanwhile, so a draft that is not locked was left by a process that was killed.
"""

import errno
import os
import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from spacy_structpred.storage.errors import naming

if TYPE_CHECKING:
    from filelock import BaseFileLock

_LEFTOVER = re.compile(r"\..+\.[0-9a-f]{8}\.(?:partial|previous|partial-lock|partial-mark)", re.S)
_NO_LOCKS = (errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL)
# Even in four-byte characters, a hidden name then fits the 255 bytes that file systems allow.
_LONGEST_STEM = 50


@dataclass(frozen=True)
class Draft:
    path: Path

    def publish(self, target: Path) -> None:
        if self.path == target:
            return  # A pipe or a device has had its data already.
        target, previous = target.resolve(), self.path.with_suffix(".previous")
        if self.path.is_dir() and is_fixed_folder(target):
            for part in list(self.path.iterdir()):
                _move_over(part, target / part.name, previous)
        else:
            _move_over(self.path, target, previous)


@contextmanager
def drafting(path: Path) -> Iterator[Draft]:
    """Yield a place to write the next version of `path`. Unless it is published, it is removed."""
    with naming(path):
        if is_stream(path):
            yield Draft(path)
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        beside = target / target.name if is_fixed_folder(target) else target
        for writer in count():
            scratch = hidden_sibling(beside, "partial", writer)
            with _errors_about(path, in_place_of=scratch), _claiming(scratch) as is_ours:
                if is_ours:
                    yield Draft(scratch)
                    return


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` if the block succeeds."""
    with drafting(path) as draft:
        yield draft.path
        draft.publish(path)


@contextmanager
def writing_text(path: Path) -> Iterator[TextIO]:
    """Open a UTF-8 file that appears under its name only when it is complete."""
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        yield file


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def remove_abandoned_drafts(folder: Path) -> None:
    with suppress(OSError):  # A folder that is not there, or that we may not list, has none.
        names = [entry.name for entry in folder.iterdir()]
        for name in filter(_LEFTOVER.fullmatch, names):
            scratch = (folder / name).with_suffix(".partial")
            # Between the two renames of a folder, these are its only copies.
            if not (scratch.exists() and scratch.with_suffix(".previous").exists()):
                with suppress(PermissionError), _claiming(scratch):
                    pass


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def hidden_sibling(path: Path, suffix: str, number: int = 0) -> Path:
    """The same name in every run, so that the next one finds it."""
    tag = zlib.crc32(os.fsencode(path.name), number)
    return path.with_name(f".{path.name[:_LONGEST_STEM]}.{tag:08x}.{suffix}")


def is_stream(path: Path) -> bool:
    """A pipe or a device must be written to, not replaced."""
    return path.exists() and not (path.is_file() or path.is_dir())


def is_fixed_folder(path: Path) -> bool:
    """A mount point cannot be renamed, and the working directory should not be."""
    return path.is_dir() and (os.path.ismount(path) or path.resolve() == Path.cwd())


@contextmanager
def _claiming(scratch: Path) -> Iterator[bool]:
    """Whether no other writer has `scratch`. If none has, it is cleared before and after."""
    if not (lock := _lock(scratch)):
        yield False
        return
    try:
        _clear(scratch)
        yield True
    finally:
        _clear(scratch)
        with suppress(OSError):  # Windows refuses, and there the lock removes its own file.
            scratch.with_suffix(".partial-lock").unlink()
        lock.release()


def _lock(scratch: Path) -> "BaseFileLock | None":
    """None if another writer has it.

    Where the file system has no locks, a file that names its process stands in for one.
    """
    # Here, because only writing needs it, and it takes a twentieth of the time to load a pipeline.
    from filelock import FileLock, SoftFileLock, Timeout

    with suppress(Timeout):
        try:
            return FileLock(scratch.with_suffix(".partial-lock"), timeout=0).acquire().lock
        except OSError as error:
            if error.errno not in _NO_LOCKS:
                raise
        return SoftFileLock(scratch.with_suffix(".partial-mark"), timeout=0).acquire().lock
    return None


def _clear(scratch: Path) -> None:
    remove(scratch)
    remove(scratch.with_suffix(".previous"))


@contextmanager
def _errors_about(path: Path, in_place_of: Path) -> Iterator[None]:
    """The user knows the output, and not its draft."""
    try:
        yield
    except OSError as error:
        if in_place_of.stem in str(error.filename):
            error.filename = str(path)
        raise


def _move_over(new: Path, path: Path, previous: Path) -> None:
    if path.exists():
        shutil.copymode(path, new)
    if new.is_dir() and path.is_dir():
        # A folder cannot be renamed over another that has files in it.
        try:
            path.replace(previous)
            new.replace(path)
        except BaseException:
            if not path.exists():
                previous.replace(path)
            raise
        shutil.rmtree(previous)
    else:
        new.replace(path)
