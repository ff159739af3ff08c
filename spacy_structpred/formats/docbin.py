"""spaCy's own `.spacy` files."""

import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_structpred.doc.offset_rows import TABLES
from spacy_structpred.doc.origin import text_length
from spacy_structpred.doc.span_groups import bring_up_to_date
from spacy_structpred.files.limits import too_long
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import FormatError, open_input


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


def write_spacy(docs: Iterable[Doc], file: IO[bytes]) -> None:
    join_spacy(map(render_spacy, docs), file)


def render_spacy(doc: Doc) -> DocBin:
    return DocBin(store_user_data=True, docs=[bring_up_to_date(doc)])


def join_spacy(rendered: Iterable[DocBin], file: IO[bytes]) -> None:
    whole = DocBin(store_user_data=True)
    for part in rendered:
        whole.merge(part)
    file.write(whole.to_bytes())
