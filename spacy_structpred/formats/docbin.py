"""spaCy's own `.spacy` files."""

import sys
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_structpred.atomic import write_bytes
from spacy_structpred.formats.source import STANDARD_INPUT, FormatError


def read_docbin(path: Path | str, vocab: Vocab) -> Iterator[Doc]:
    data = sys.stdin.buffer.read() if Path(path) == STANDARD_INPUT else Path(path).read_bytes()
    try:
        yield from DocBin(store_user_data=True).from_bytes(data).get_docs(vocab)
    except (ValueError, KeyError, TypeError, IndexError, AttributeError, zlib.error) as error:
        raise FormatError(Path(path), None, f"not a readable .spacy file ({error})") from error


def write_docbin(docs: Iterable[Doc], path: Path | str) -> None:
    write_bytes(Path(path), DocBin(store_user_data=True, docs=docs).to_bytes())
