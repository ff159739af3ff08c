"""Choose a reader or a writer by name, or by a file's suffix."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TextIO

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.atomic import writing_text
from spacy_structpred.formats.conll2012 import read_conll2012, write_conll2012
from spacy_structpred.formats.jsonl import read_jsonl, write_jsonl
from spacy_structpred.formats.conllu_reader import read_conllu
from spacy_structpred.formats.conllu_writer import write_conllu
from spacy_structpred.formats.docbin import read_docbin, write_docbin
from spacy_structpred.formats.plain_text import read_sentences, read_text, write_sentences
from spacy_structpred.formats.source import FormatError

SUFFIXES = {
    "text": ".txt",
    "conllu": ".conllu",
    "conll2012": ".conll",
    "jsonl": ".jsonl",
    "spacy": ".spacy",
}
INPUT_FORMATS = ("text", "conllu", "conll2012", "jsonl", "spacy")
OUTPUT_FORMATS = ("text", "conllu", "conll2012", "jsonl", "spacy")

_TEXT_WRITERS: dict[str, Callable[[Iterable[Doc], TextIO], None]] = {
    "text": write_sentences,
    "conllu": write_conllu,
    "conll2012": write_conll2012,
    "jsonl": write_jsonl,
}


def format_of(path: Path, default: str = "text") -> str:
    formats = {suffix: name for name, suffix in SUFFIXES.items()}
    if path.suffix.endswith("_conll"):  # As OntoNotes names its files.
        return "conll2012"
    return formats.get(path.suffix.lower(), default)


def read_docs(
    path: Path | str, nlp: Language, format: str | None = None, *, encoding: str | None = None
) -> Iterator[Doc]:
    """Read a file in any of INPUT_FORMATS. `nlp` tokenizes, and annotates nothing."""
    match format or format_of(Path(path)):
        case "text":
            return read_text(path, nlp, encoding=encoding)
        case "conllu":
            return read_conllu(path, nlp.vocab, encoding=encoding)
        case "conll2012":
            return read_conll2012(path, nlp.vocab, encoding=encoding)
        case "jsonl":
            return read_jsonl(path, nlp.tokenizer, encoding=encoding)
        case "spacy":
            return read_docbin(path, nlp.vocab)
    raise ValueError(f"Cannot read the format {format!r}. Choose from: {', '.join(INPUT_FORMATS)}.")


def read_corpus(path: Path | str, nlp: Language, *, encoding: str | None = None) -> list[Doc]:
    """Read the annotated documents of a file, or of all such files in a folder.

    A text file has a sentence a line.
    """
    path = Path(path)
    files = [path]
    if path.is_dir():
        files = [file for file in sorted(path.rglob("*")) if format_of(file) != "text"]
    docs: list[Doc] = []
    for file in files:
        format = format_of(file, "conllu")
        read = read_sentences if format == "text" else partial(read_docs, format=format)
        docs += filter(None, read(file, nlp, encoding=encoding))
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
