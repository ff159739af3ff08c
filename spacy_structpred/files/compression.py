"""Files that are compressed, as their last suffix says.

Not smart_open, which writes the time into a gzip file, so that equal data gives different files.
"""

import gzip
import zlib
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from pathlib import Path
from typing import IO, Any

# Python can be built without the last two, so they are imported when a file needs them.
_MODULES = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}


def is_compressed(path: Path) -> bool:
    return path.suffix.lower() in _MODULES


def plain_name(path: Path) -> Path:
    return path.with_suffix("") if is_compressed(path) else path


def through_compression(file: IO[bytes], name: Path, mode: str) -> AbstractContextManager[Any]:
    """`file` stays open afterwards."""
    module = _MODULES.get(name.suffix.lower())
    if module == "gzip":  # Without a name and a time, equal data gives equal files.
        return gzip.GzipFile("", mode, compresslevel=6, fileobj=file, mtime=0)
    return import_module(module).open(file, mode) if module else nullcontext(file)


def is_damage(error: Exception) -> bool:
    """Whether a decompressor raised `error` about its data."""
    if isinstance(error, OSError):
        return error.errno is None
    return isinstance(error, EOFError | zlib.error) or type(error).__name__ == "LZMAError"
