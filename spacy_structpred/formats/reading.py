"""Read a file, or the files of a folder, in the format that the suffix names."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.doc.keys import RECORD
from spacy_structpred.files.foreign import kind_by_name
from spacy_structpred.files.source import FormatError
from spacy_structpred.formats.catalogue import ASSUMED_TEXT, INPUT_FORMATS, READERS, format_of
from spacy_structpred.storage.errors import naming

_ANNOTATED_FORMATS = ("conllu", "conll2012", "iob", "jsonl", "spacy")


def input_format_of(path: Path) -> str:
    return ASSUMED_TEXT if (format := format_of(path)) == "text" else format


def visible_files(folder: Path) -> list[Path]:
    return [
        file
        for file in sorted(folder.rglob("*"))
        if file.is_file()
        if not any(part.startswith(".") for part in file.relative_to(folder).parts)
    ]


def files_in(folder: Path, formats: Iterable[str]) -> list[Path]:
    """Those whose suffix is of one of these formats, and that are not hidden."""
    return [file for file in visible_files(folder) if format_of(file, "") in formats]


def read_docs(
    path: Path | str, nlp: Language, format: str | None = None, **options: Any
) -> Iterator[Doc]:
    """Read a file in any of INPUT_FORMATS. `nlp` tokenizes, and annotates nothing."""
    format = format or input_format_of(Path(path))
    if format == ASSUMED_TEXT:
        _check_kind(Path(path))
    if format not in READERS:
        cause = f"cannot read the format {format!r}. Choose from: {', '.join(INPUT_FORMATS)}"
        raise FormatError(Path(path), None, cause)
    return READERS[format](path, nlp, **options)


def corpus_files(path: Path) -> list[Path]:
    return files_in(path, _ANNOTATED_FORMATS) if path.is_dir() else [path]


def has_annotated_files(path: Path) -> bool:
    return any(format_of(file, "conllu") in _ANNOTATED_FORMATS for file in corpus_files(path))


def read_corpus(path: Path | str, nlp: Language, **options: Any) -> list[Doc]:
    """Read the annotated documents of a file, or of all such files in a folder.

    A text file has a sentence a line.
    """
    return list(stream_corpus(Path(path), nlp, **options))


def stream_corpus(
    path: Path, nlp: Language, keeps_empty: bool = False, **options: Any
) -> Iterator[Doc]:
    """A record without text teaches nothing, but its other fields may be wanted."""
    is_empty = True
    for file in corpus_files(path):
        _check_kind(file)
        format = format_of(file, "conllu")
        with naming(file):
            for doc in read_docs(file, nlp, "sentences" if format == "text" else format, **options):
                if len(doc) or (keeps_empty and RECORD in doc.user_data):
                    is_empty = False
                    yield doc
    if is_empty:
        raise FormatError(path, None, "there are no documents in it")


def _check_kind(path: Path) -> None:
    if not format_of(path, "") and (kind := kind_by_name(path)):
        raise FormatError(path, None, kind.refusal)
