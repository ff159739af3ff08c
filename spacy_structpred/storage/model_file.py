"""The file that holds a trained model: JSON and arrays of numbers, never code.

    magic (8 bytes) | format version (4) | SHA-256 of the rest (32) | header size (4)
    | JSON header | the arrays

Integers are little-endian. Each array is stored as its byte planes, which compress better
than whole numbers, deflated.
"""

import hashlib
import json
import re
import struct
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

MODEL_FILE_NAME = "model.bin"
FORMAT_VERSION = 2
# The one build of the bundle that format 1 knew.
FIRST_EDITION = "first"

_MAGIC = b"STRCPRED"
_PREAMBLE = struct.Struct("<8sI32s")
_HEADER_SIZE = struct.Struct("<I")
_DTYPES = ("|i1", "|u1", "<i4", "<u4")
_MAX_ARRAY_LENGTH = 2**29  # Twice the largest table, so that no header can ask for more memory.
# Inflating a larger table that is over a third full takes longer than all the rest of loading.
_LARGE_BYTES, _FULL_SHARE = 2**23, 1 / 3

Value = TypeVar("Value")


class ModelFileError(ValueError):
    """A model file that is damaged, of another kind, or from a later release."""


@dataclass
class ModelFile:
    kind: str
    values: dict[str, Any] = field(default_factory=dict)
    arrays: dict[str, np.ndarray] = field(default_factory=dict)
    checksum: str = ""  # Of the bytes that it was read from.

    def value(self, name: str, expected: type[Value], default: Value | None = None) -> Value:
        value = self.values.get(name, default)
        if not isinstance(value, expected):
            raise ModelFileError(f"its {name!r} is missing or not of type {expected.__name__}")
        return value

    def strings(self, name: str) -> list[str]:
        values = self.value(name, list)
        if not all(isinstance(value, str) for value in values):
            raise ModelFileError(f"its {name!r} is not a list of strings")
        return values

    def array(self, name: str, dtype: type[np.generic]) -> np.ndarray:
        array = self.arrays.get(name)
        if array is None or array.dtype != dtype:
            raise ModelFileError(f"its array {name!r} is missing or of the wrong type")
        return array

    def to_bytes(self) -> bytes:
        layout, blobs = [], []
        for name, array in self.arrays.items():
            stored = np.ascontiguousarray(array, array.dtype.newbyteorder("<"))
            blobs.append(_pack(stored))
            layout.append([name, stored.dtype.str, len(stored), len(blobs[-1])])
        header = json.dumps({"kind": self.kind, "values": self.values, "arrays": layout}).encode()
        return seal(b"".join([_HEADER_SIZE.pack(len(header)), header, *blobs]))

    @classmethod
    def from_bytes(cls, data: bytes) -> "ModelFile":
        body = _unseal(data)
        try:
            position = _HEADER_SIZE.size + _HEADER_SIZE.unpack_from(body)[0]
            header = json.loads(bytes(body[_HEADER_SIZE.size : position]))
            arrays = {}
            for name, dtype, length, size in header["arrays"]:
                arrays[name] = _unpack(body[position : position + size], dtype, length)
                position += size
            values = dict(header["values"])
            if format_of(data) == 1:
                _migrate_from_1(values, arrays)
            return cls(str(header["kind"]), values, arrays, checksum_of(data))
        except (ValueError, KeyError, TypeError, RecursionError, struct.error, zlib.error) as error:
            raise ModelFileError(f"its contents are malformed ({error})") from error


def read_model(
    data: bytes, origin: str, loaders: Mapping[str, Callable[[ModelFile], Value]]
) -> Value:
    """Load a file of one of these kinds. Whatever is wrong with it is a ModelFileError."""
    with _naming(origin):
        file = ModelFile.from_bytes(data)
        if file.kind not in loaders:
            raise ModelFileError(f"it holds a {file.kind}, not a {next(iter(loaders))}")
        return loaders[file.kind](file)


def verify(data: bytes, origin: str) -> None:
    with _naming(origin):
        _unseal(data)


def format_of(data: bytes) -> int:
    return _preamble(data)[0]


def checksum_of(data: bytes) -> str:
    """The one that the file claims to have."""
    return _preamble(data)[1].hex()


def is_checksum(text: object) -> bool:
    return isinstance(text, str) and re.fullmatch("[0-9a-f]{64}", text) is not None


def is_model_file(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_MAGIC)) == _MAGIC


def read_values(path: Path) -> ModelFile:
    """The values of a file, at once: they are neither checked nor migrated."""
    with path.open("rb") as file, _naming(str(path)):
        file.seek(_PREAMBLE.size)
        header = json.loads(file.read(*_HEADER_SIZE.unpack(file.read(_HEADER_SIZE.size))))
        return ModelFile(header["kind"], dict(header["values"]))


def seal(body: bytes, version: int = FORMAT_VERSION) -> bytes:
    return _PREAMBLE.pack(_MAGIC, version, hashlib.sha256(body).digest()) + body


@contextmanager
def _naming(origin: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError, struct.error) as error:
        raise ModelFileError(f"{origin} cannot be loaded: {error}") from error


def _preamble(data: bytes) -> tuple[int, bytes]:
    """The format version and the checksum. What is no model file has neither."""
    if len(data) < _PREAMBLE.size or not data.startswith(_MAGIC):
        return 0, b""
    return _PREAMBLE.unpack_from(data)[1:]


def _unseal(data: bytes) -> memoryview:
    version, checksum = _preamble(data)
    if not version:
        raise ModelFileError("it is not a spacy-structpred model file")
    if version > FORMAT_VERSION:
        raise ModelFileError(
            f"it has format {version}, and this release reads up to format {FORMAT_VERSION}; "
            "upgrade spacy-structpred"
        )
    body = memoryview(data)[_PREAMBLE.size :]
    if hashlib.sha256(body).digest() != checksum:
        raise ModelFileError("its checksum is wrong, so it was cut short or altered")
    return body


def _migrate_from_1(values: dict[str, Any], arrays: dict[str, np.ndarray]) -> None:
    if isinstance(values.get("bundled"), bool):
        values["edition"] = FIRST_EDITION if values.pop("bundled") else ""
    if "labelled_arcs" in values:
        values["labelled_arcs.features"] = values.pop("labelled_arcs")
    # Every component had these arrays, whether it had word classes or not.
    for name in ("classed_words", "word_classes"):
        if name in arrays and not len(arrays[name]):
            del arrays[name]


def _pack(array: np.ndarray) -> bytes:
    # Zigzag coding leaves the high bytes of small negative numbers zero.
    if array.dtype.kind == "i":
        array = (array << 1) ^ (array >> (8 * array.itemsize - 1))
    planes = array.view(np.uint8).reshape(-1, array.itemsize).T
    is_large = array.nbytes > _LARGE_BYTES
    is_kept_plain = is_large and np.count_nonzero(array) > _FULL_SHARE * len(array)
    level = zlib.Z_NO_COMPRESSION if is_kept_plain else zlib.Z_DEFAULT_COMPRESSION
    deflater = zlib.compressobj(level, strategy=zlib.Z_RLE)
    return deflater.compress(planes.tobytes()) + deflater.flush()


def _unpack(blob: memoryview, dtype: str, length: int) -> np.ndarray:
    if dtype not in _DTYPES or not 0 <= length <= _MAX_ARRAY_LENGTH:
        raise ValueError(f"an array of {length} times {dtype}")
    item_size = np.dtype(dtype).itemsize
    data = zlib.decompressobj().decompress(blob, length * item_size + 1)
    planes = np.frombuffer(data, np.uint8).reshape(item_size, length)
    array = planes[0].astype(f"u{item_size}")
    for byte in range(1, item_size):
        array |= planes[byte].astype(array.dtype) << 8 * byte
    if "i" in dtype:
        signs = array & 1
        np.negative(signs, out=signs)
        array >>= 1
        array ^= signs
    return array.view(dtype[1:])
