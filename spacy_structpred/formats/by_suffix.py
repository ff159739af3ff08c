"""Choose a reader or a writer by name, or by a file's suffix."""

import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TextIO

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.atomic import writing_text
from spacy_structpred.formats.captions import read_srt, read_vtt
from spacy_structpred.formats.conll2012 import read_conll2012, write_conll2012
from spacy_structpred.formats.conllu_reader import read_conllu
from spacy_structpred.formats.conllu_writer import write_conllu
from spacy_structpred.formats.docbin import read_docbin, write_docbin
from spacy_structpred.formats.html_page import write_html
from spacy_structpred.formats.jsonl import read_jsonl, write_jsonl
from spacy_structpred.formats.plain_text import read_sentences, read_text, write_sentences
from spacy_structpred.formats.source import FormatError
from spacy_structpred.formats.timed_json import read_timed_json

SUFFIXES = {
    "text": ".txt",
    "conllu": ".conllu",
    "conll2012": ".conll",
    "jsonl": ".jsonl",
    "spacy": ".spacy",
    "html": ".html",
    "srt": ".srt",
    "vtt": ".vtt",
    "json": ".json",
}
_READERS: dict[str, Callable[..., Iterator[Doc]]] = {
    "text": read_text,
    "sentences": read_sentences,
    "conllu": read_conllu,
    "conll2012": read_conll2012,
    "jsonl": read_jsonl,
    "spacy": lambda path, nlp, **options: read_docbin(path, nlp.vocab),
    "srt": read_srt,
    "vtt": read_vtt,
    "json": read_timed_json,
}
_TEXT_WRITERS: dict[str, Callable[[Iterable[Doc], TextIO], None]] = {
    "text": write_sentences,
    "conllu": write_conllu,
    "conll2012": write_conll2012,
    "jsonl": write_jsonl,
    "html": write_html,
}
INPUT_FORMATS = tuple(_READERS)
OUTPUT_FORMATS = (*_TEXT_WRITERS, "spacy")
_ANNOTATED_FORMATS = ("conllu", "conll2012", "jsonl", "spacy")


def format_of(path: Path, default: str = "text") -> str:
    if path.suffix.endswith("_conll"):  # As OntoNotes names its files.
        return "conll2012"
    return {suffix: name for name, suffix in SUFFIXES.items()}.get(path.suffix.lower(), default)


def files_in(folder: Path, formats: Iterable[str]) -> list[Path]:
    """Those whose suffix is of one of these formats, and that are not hidden."""
    return [
        file
        for file in sorted(folder.rglob("*"))
        if format_of(file, "") in formats and file.is_file()
        if not any(part.startswith(".") for part in file.relative_to(folder).parts)
    ]


def read_docs(
    path: Path | str, nlp: Language, format: str | None = None, **options: Any
) -> Iterator[Doc]:
    """Read a file in any of INPUT_FORMATS. `nlp` tokenizes, and annotates nothing."""
    format = format or format_of(Path(path))
    if format not in _READERS:
        cause = f"cannot read the format {format!r}. Choose from: {', '.join(INPUT_FORMATS)}"
        raise FormatError(Path(path), None, cause)
    return _READERS[format](path, nlp, **options)


def read_corpus(path: Path | str, nlp: Language, **options: Any) -> list[Doc]:
    """Read the annotated documents of a file, or of all such files in a folder.

    A text file has a sentence a line.
    """
    path = Path(path)
    docs: list[Doc] = []
    for file in files_in(path, _ANNOTATED_FORMATS) if path.is_dir() else [path]:
        format = format_of(file, "conllu")
        docs += filter(
            None, read_docs(file, nlp, "sentences" if format == "text" else format, **options)
        )
    if not docs:
        raise FormatError(path, None, "there are no documents in it")
    return docs


def write_docs(docs: Iterable[Doc], path: Path | str | None, format: str | None = None) -> None:
    """Write in any of OUTPUT_FORMATS: atomically to `path`, or with None to standard output."""
    format = format or (format_of(Path(path)) if path else "text")
    if format not in OUTPUT_FORMATS:
        raise ValueError(
            f"Cannot write the format {format!r}. Choose from: {', '.join(OUTPUT_FORMATS)}."
        )
    if format == "spacy":
        if path is None:
            raise ValueError("The spacy format is binary: name a file to write it to.")
        write_docbin(docs, path)
    elif path is None:
        _TEXT_WRITERS[format](docs, sys.stdout)
    else:
        with writing_text(Path(path)) as file:
            _TEXT_WRITERS[format](docs, file)
