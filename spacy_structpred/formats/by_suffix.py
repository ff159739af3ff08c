"""Choose a reader or a writer by name, or by a file's suffix."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.formats.characters import write_characters
from spacy_structpred.formats.compression import plain_name, through_compression
from spacy_structpred.formats.conll2012 import write_conll2012
from spacy_structpred.formats.conllu_writer import write_conllu
from spacy_structpred.formats.docbin import docbin_bytes
from spacy_structpred.formats.html_page import write_html
from spacy_structpred.formats.jsonl import write_jsonl
from spacy_structpred.formats.paragraphs import write_transcript
from spacy_structpred.formats.plain_text import write_sentences
from spacy_structpred.formats.readers import ASSUMED_TEXT, FORMATS_BY_SUFFIX, READERS, SUFFIXES
from spacy_structpred.formats.source import FormatError
from spacy_structpred.formats.subtitles.options import SubtitleOptions
from spacy_structpred.formats.subtitles.writers import write_srt, write_vtt
from spacy_structpred.storage.atomic import replacing
from spacy_structpred.storage.errors import naming
from spacy_structpred.storage.outputs import STANDARD_OUTPUT

_Writer = Callable[[Iterable[Doc], TextIO], None]

# These two are only ever written. As an input, such a file is text.
OUTPUT_SUFFIXES = SUFFIXES | {"characters": ".csv", "transcript": ".txt"}
SUBTITLE_FORMATS = ("srt", "vtt")
_TEXT_WRITERS: dict[str, _Writer] = {
    "text": write_sentences,
    "transcript": write_transcript,
    "srt": write_srt,
    "vtt": write_vtt,
    "conllu": write_conllu,
    "conll2012": write_conll2012,
    "jsonl": write_jsonl,
    "html": write_html,
    "characters": write_characters,
}
INPUT_FORMATS = tuple(name for name in READERS if name != ASSUMED_TEXT)
OUTPUT_FORMATS = (*_TEXT_WRITERS, "spacy")
_ANNOTATED_FORMATS = ("conllu", "conll2012", "iob", "jsonl", "spacy")


def format_of(path: Path, default: str = "text") -> str:
    suffix = plain_name(path).suffix.lower()
    # OntoNotes names its files like `.v4_gold_conll`.
    return "conll2012" if suffix.endswith("_conll") else FORMATS_BY_SUFFIX.get(suffix, default)


def input_format_of(path: Path) -> str:
    return ASSUMED_TEXT if (format := format_of(path)) == "text" else format


def output_format_of(path: Path, default: str = "text") -> str:
    is_table = plain_name(path).suffix.lower() == OUTPUT_SUFFIXES["characters"]
    return "characters" if is_table else format_of(path, default)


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
    format = format or input_format_of(Path(path))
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


def stream_corpus(path: Path, nlp: Language, **options: Any) -> Iterator[Doc]:
    is_empty = True
    for file in corpus_files(path):
        format = format_of(file, "conllu")
        with naming(file):
            for doc in read_docs(file, nlp, "sentences" if format == "text" else format, **options):
                if len(doc):
                    is_empty = False
                    yield doc
    if is_empty:
        raise FormatError(path, None, "there are no documents in it")


def write_docs(
    docs: Iterable[Doc], path: Path | str | None, format: str | None = None, **options: Any
) -> None:
    """Write in any of OUTPUT_FORMATS: atomically to `path`, or with None to standard output.

    The keywords are the fields of SubtitleOptions, which only subtitles heed.
    """
    format = format or (output_format_of(Path(path)) if path else "text")
    _check_is_written(format)
    SubtitleOptions(**options)  # A wrong keyword is an error in any format.
    if path is not None:
        with replacing(Path(path)) as scratch:
            write_draft(docs, scratch, Path(path), format, **options)
    elif format == "spacy":
        raise ValueError("The spacy format is binary: name a file to write it to.")
    else:
        with naming(STANDARD_OUTPUT):
            _writer(format, options)(_flushing(docs, sys.stdout), sys.stdout)
            sys.stdout.flush()


def write_draft(
    docs: Iterable[Doc], scratch: Path, name: Path, format: str, **options: Any
) -> None:
    """Write straight to `scratch`, compressed if that is what the output's `name` says."""
    _check_is_written(format)
    with scratch.open("wb") as raw, through_compression(raw, name, "wb") as file:
        if format == "spacy":
            file.write(docbin_bytes(docs))
            return
        with io.TextIOWrapper(file, "utf-8", newline="\n") as text:
            _writer(format, options)(docs if raw.seekable() else _flushing(docs, text), text)


def _writer(format: str, options: dict[str, Any]) -> _Writer:
    writer = _TEXT_WRITERS[format]
    return partial(writer, **options) if format in SUBTITLE_FORMATS else writer


def _check_is_written(format: str) -> None:
    if format not in OUTPUT_FORMATS:
        raise ValueError(
            f"Cannot write the format {format!r}. Choose from: {', '.join(OUTPUT_FORMATS)}."
        )


def _flushing(docs: Iterable[Doc], file: TextIO) -> Iterator[Doc]:
    """The program at the end of a pipe may wait for one answer before it sends more."""
    for doc in docs:
        yield doc
        file.flush()
