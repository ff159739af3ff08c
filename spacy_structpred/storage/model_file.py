"""The file that holds a trained model: JSON and arrays of numbers, never code.

    magic (8 bytes) | format version (4) | SHA-256 of the rest (32) | header size (4)
    | JSON header | the arrays

Integers are little-endian. Each array is stored as its byte planes, which compress better
than whole numbers, deflated.
"""

import hashlib
import json
import struct
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

FORMAT_VERSION = 1

_MAGIC = b"STRCPRED"
_PREAMBLE = struct.Struct("<8sI32s")
_HEADER_SIZE = struct.Struct("<I")
_DTYPES = ("|i1", "|u1", "<i4", "<u4")
_MAX_ARRAY_LENGTH = 2**29

Value = TypeVar("Value")


class ModelFileError(ValueError):
    """A model file that is damaged, of another kind, or from a later release."""


@dataclass
class ModelFile:
    kind: str
    values: dict[str, Any] = field(default_factory=dict)
    arrays: dict[str, np.ndarray] = field(default_factory=dict)

    def value(self, name: str, expected: type[Value]) -> Value:
        value = self.values.get(name)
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
            return cls(str(header["kind"]), dict(header["values"]), arrays)
        except (ValueError, KeyError, TypeError, RecursionError, struct.error, zlib.error) as error:
            raise ModelFileError(f"its contents are malformed ({error})") from error


def read_model(
    data: bytes, origin: str, loaders: Mapping[str, Callable[[ModelFile], Value]]
) -> Value:
    """Load a file of one of these kinds. Whatever is wrong with it is a ModelFileError."""
    try:
        file = ModelFile.from_bytes(data)
        if file.kind not in loaders:
            raise ModelFileError(f"it holds a {file.kind}, not a {next(iter(loaders))}")
        return loaders[file.kind](file)
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        raise ModelFileError(f"{origin} cannot be loaded: {error}") from error


def read_values(path: Path) -> ModelFile:
    """The values of a trusted file, at once: its arrays are not read, nor is it checked."""
    with path.open("rb") as file:
        file.seek(_PREAMBLE.size)
        header = json.loads(file.read(*_HEADER_SIZE.unpack(file.read(_HEADER_SIZE.size))))
    return ModelFile(header["kind"], header["values"])


def seal(body: bytes) -> bytes:
    return _PREAMBLE.pack(_MAGIC, FORMAT_VERSION, hashlib.sha256(body).digest()) + body


def _unseal(data: bytes) -> memoryview:
    if len(data) < _PREAMBLE.size or not data.startswith(_MAGIC):
        raise ModelFileError("it is not a spacy-structpred model file")
    _, version, checksum = _PREAMBLE.unpack_from(data)
    if version != FORMAT_VERSION:
        raise ModelFileError(
            f"it has format {version}, and this release reads format {FORMAT_VERSION}; "
            "upgrade spacy-structpred"
        )
    body = memoryview(data)[_PREAMBLE.size :]
    if hashlib.sha256(body).digest() != checksum:
        raise ModelFileError("its checksum is wrong, so it was cut short or altered")
    return body


def _pack(array: np.ndarray) -> bytes:
    # Zigzag coding leaves the high bytes of small negative numbers zero.
    if array.dtype.kind == "i":
        array = (array << 1) ^ (array >> (8 * array.itemsize - 1))
    planes = array.view(np.uint8).reshape(-1, array.itemsize).T
    # Inflating a large, full table would take longer than all the rest of loading.
    is_large_and_full = array.nbytes > 2**23 and 3 * np.count_nonzero(array) > len(array)
    deflater = zlib.compressobj(0 if is_large_and_full else -1, strategy=zlib.Z_RLE)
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
        signs = -(array & 1)
        array >>= 1
        array ^= signs
    return array.view(dtype[1:])
