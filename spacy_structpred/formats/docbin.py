"""spaCy's own `.spacy` files."""

import shutil
import struct
import threading
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from functools import cached_property
from itertools import starmap
from operator import attrgetter
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple

import numpy as np
import srsly
from spacy.attrs import IDS
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_structpred.doc.offset_rows import TABLES
from spacy_structpred.doc.origin import text_length
from spacy_structpred.doc.span_groups import bring_up_to_date
from spacy_structpred.doc.strings import strings_of
from spacy_structpred.files.limits import too_long
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import FormatError, open_input

_EMPTY = DocBin()
_STRING_ATTRIBUTES = ("ORTH", "TAG", "LEMMA", "NORM", "DEP", "ENT_TYPE", "ENT_KB_ID", "ENT_ID")
_STRING_COLUMNS = np.array([_EMPTY.attrs.index(IDS[name]) for name in _STRING_ATTRIBUTES])
_MORPH = _EMPTY.attrs.index(IDS["MORPH"])
_STORED_SPAN = struct.Struct(">QQQllll")
_span_fields = attrgetter("id", "kb_id", "label", "start", "end", "start_char", "end_char")
# A multiple of zlib's window, so that it compresses the chunks as it would the whole.
_CHUNK_SIZE = 1 << 18


def read_spacy(path: Path | str, nlp: Language, **options: Any) -> Iterator[Doc]:
    max_length = ReadOptions(**options).max_length
    for doc in read_docbin(path, nlp.vocab):
        if text_length(doc) > max_length:
            raise FormatError(Path(path), None, too_long(max_length))
        yield doc


def read_docbin(path: Path | str, vocab: Vocab) -> Iterator[Doc]:
    with open_input(Path(path)) as file:
        data = file.read()
    try:
        for doc in DocBin(store_user_data=True).from_bytes(data).get_docs(vocab):
            for table in TABLES:
                # This brings an older Doc up to date, and lets a part of any Doc find its place.
                table.set(doc, table.get(doc))
            yield bring_up_to_date(doc)
    except (ValueError, KeyError, TypeError, IndexError, AttributeError, zlib.error) as error:
        raise FormatError(Path(path), None, f"not a readable .spacy file ({error})") from error


class PackedDoc(NamedTuple):
    """A Doc's share of each part of the file."""

    tokens: bytes
    spaces: bytes
    lengths: bytes
    cats: bytes
    flags: bytes
    span_groups: bytes
    user_data: bytes


def render_spacy(doc: Doc) -> tuple[PackedDoc, set[str]]:
    """With the strings that it refers to."""
    tokens = bring_up_to_date(doc).to_array(_EMPTY.attrs)
    # A token without features may have the key of "_", which is not saved for it.
    strings = {s if s != "_" else "" for s in set(strings_of(tokens[:, _MORPH], doc.vocab))}
    strings.update(strings_of(tokens.take(_STRING_COLUMNS, axis=1).ravel(), doc.vocab))
    packed = PackedDoc(
        tokens.tobytes(),
        doc.to_array("SPACY").astype(bool).tobytes(),
        struct.pack("=i", len(doc)),
        _pack(doc.cats),
        _pack({"has_unknown_spaces": doc.has_unknown_spaces}),
        _pack(_packed_groups(doc, strings)),
        _pack(_pack(doc.user_data)),
    )
    return packed, strings


def join_spacy(rendered: Iterable[tuple[PackedDoc, set[str]]], file: IO[bytes]) -> None:
    """The same bytes as DocBin's, which makes an object of each token and keeps all in memory.

    The file has all tokens first, then all spaces and so on, so each part waits on disk.
    """
    with ExitStack() as stack:
        message = stack.enter_context(SpooledTemporaryFile(_CHUNK_SIZE))
        parts = {
            name: stack.enter_context(SpooledTemporaryFile(_CHUNK_SIZE))
            for name in PackedDoc._fields
        }
        n_docs, all_strings = 0, set()
        for packed, strings in rendered:
            n_docs += 1
            all_strings |= strings
            for part, share in zip(parts.values(), packed):
                part.write(share)
        _write_message(parts, n_docs, sorted(all_strings), message)
        message.seek(0)
        compressor = zlib.compressobj()
        while chunk := message.read(_CHUNK_SIZE):
            file.write(compressor.compress(chunk))
        file.write(compressor.flush())


def _write_message(
    parts: Mapping[str, IO[bytes]], n_docs: int, strings: list[str], message: IO[bytes]
) -> None:
    packer = _PACKERS.packer
    message.write(packer.pack_map_header(len(parts) + 3))
    message.write(b"".join(map(_pack, ("version", _EMPTY.version, "attrs", _EMPTY.attrs))))
    for name, part in parts.items():
        is_array = name in ("tokens", "spaces", "lengths")
        header = _header_of_bytes(part.tell()) if is_array else packer.pack_array_header(n_docs)
        message.write(_pack(name) + header)
        part.seek(0)
        shutil.copyfileobj(part, message)
        part.close()
        if name == "lengths":
            message.write(_pack("strings") + _pack(strings))


def _header_of_bytes(size: int) -> bytes:
    """MessagePack has one for sizes of one, two and four bytes."""
    for code, width in ((b"\xc4", 1), (b"\xc5", 2), (b"\xc6", 4)):
        if size < 256**width:
            return code + size.to_bytes(width, "big")
    raise ValueError("These are too many tokens for one .spacy file. Write several.")


def _packed_groups(doc: Doc, strings: set[str]) -> bytes:
    """As `doc.spans.to_bytes`. It adds the spans' strings to `strings`."""
    keys_by_group: dict[bytes, list[str]] = {}
    labels: set[int] = set()
    ids: set[int] = set()
    for key, group in doc.spans.items():
        spans = list(map(_span_fields, map(group.__getitem__, range(len(group)))))
        stored = list(starmap(_STORED_SPAN.pack, spans))
        packed = _pack({"name": group.name, "attrs": group.attrs, "spans": stored})
        keys_by_group.setdefault(packed, []).append(key)
        for span_id, kb_id, label in {fields[:3] for fields in spans}:
            labels.add(label)
            ids.update((span_id, kb_id))
    known = doc.vocab.strings
    strings.update(known[key] for key in labels.union(filter(known.__contains__, ids)))
    return _pack(keys_by_group or [])


class _Packers(threading.local):
    """`msgpack_dumps` makes a packer each time, which looks through all plugins for encoders."""

    @cached_property
    def packer(self) -> Any:
        return srsly.msgpack.Packer(use_bin_type=True)


_PACKERS = _Packers()


def _pack(value: Any) -> bytes:
    try:
        return _PACKERS.packer.pack(value)
    except TypeError:  # Its encoder may have been registered since.
        return srsly.msgpack_dumps(value)
