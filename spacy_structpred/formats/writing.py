"""The formats that can be written: their names, their suffixes and their writers."""

import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from spacy.tokens import Doc

from spacy_structpred.files.compression import plain_name, through_compression
from spacy_structpred.files.terminal import guarded
from spacy_structpred.formats.conll2012 import write_conll2012
from spacy_structpred.formats.conllu.writer import write_conllu
from spacy_structpred.formats.docbin import write_spacy
from spacy_structpred.formats.prose.plain_text import write_sentences
from spacy_structpred.formats.reading import format_of
from spacy_structpred.formats.records.chosen_fields import field_names
from spacy_structpred.formats.records.writer import write_jsonl
from spacy_structpred.formats.reports.characters import write_characters
from spacy_structpred.formats.reports.html_page import write_html
from spacy_structpred.formats.reports.quotes import write_quotes
from spacy_structpred.storage.atomic import replacing
from spacy_structpred.storage.errors import naming
from spacy_structpred.storage.outputs import STANDARD_OUTPUT
from spacy_structpred.transcripts.paragraphs import write_transcript
from spacy_structpred.transcripts.subtitles.options import SubtitleOptions
from spacy_structpred.transcripts.subtitles.writers import write_srt, write_vtt

_WRITERS: dict[str, tuple[Callable[..., None], str]] = {
    "text": (write_sentences, ".txt"),
    "transcript": (write_transcript, ".txt"),
    "srt": (write_srt, ".srt"),
    "vtt": (write_vtt, ".vtt"),
    "conllu": (write_conllu, ".conllu"),
    "conll2012": (write_conll2012, ".conll"),
    "jsonl": (write_jsonl, ".jsonl"),
    "html": (write_html, ".html"),
    "characters": (write_characters, ".csv"),
    "quotes": (write_quotes, ".csv"),
    "spacy": (write_spacy, ".spacy"),
}
OUTPUT_FORMATS = tuple(_WRITERS)
OUTPUT_SUFFIXES = {name: suffix for name, (_, suffix) in _WRITERS.items()}
CHOICES = "Use one of these suffixes, or name the format with --format: " + ", ".join(
    f"{name} ({suffix})" for name, suffix in OUTPUT_SUFFIXES.items()
)
SUBTITLE_FORMATS = ("srt", "vtt")
_ONLY_WRITTEN = {".html": "html", ".htm": "html", ".csv": "characters"}
# A date or a number after a dot promises no format either.
_NO_PROMISE = re.compile(r"|\.(?:out|log|[^a-z]*)")


def written_format(path: Path) -> str | None:
    """The format that the suffix stands for, if it is one that we write."""
    format = _ONLY_WRITTEN.get(plain_name(path).suffix.lower()) or format_of(path, "")
    return format if format in OUTPUT_FORMATS else None


def output_format_of(path: Path) -> str:
    """Text, if the name promises nothing else."""
    suffix = plain_name(path).suffix
    if format := written_format(path):
        return format
    if _NO_PROMISE.fullmatch(suffix.lower()):
        return "text"
    raise ValueError(f"{path}: {suffix} files cannot be written. {CHOICES}")


def write_docs(
    docs: Iterable[Doc], path: Path | str | None, format: str | None = None, **options: Any
) -> None:
    """Write in any of OUTPUT_FORMATS: atomically to `path`, or with None to standard output.

    The keywords are `fields`, as for `write_jsonl`, and those of SubtitleOptions, which only
    subtitles heed.
    """
    format = format or (output_format_of(Path(path)) if path else "text")
    write = _writer(format, options)
    if path is not None:
        with replacing(Path(path)) as scratch:
            write_draft(docs, scratch, Path(path), format, **options)
    elif format == "spacy":
        raise ValueError("The spacy format is binary: name a file to write it to.")
    else:
        with naming(STANDARD_OUTPUT):
            write(_flushing(docs, sys.stdout), guarded(sys.stdout))
            sys.stdout.flush()


def write_draft(
    docs: Iterable[Doc], scratch: Path, name: Path, format: str, **options: Any
) -> None:
    """Write straight to `scratch`, compressed if that is what the output's `name` says."""
    write = _writer(format, options)
    with scratch.open("wb") as raw, through_compression(raw, name, "wb") as file:
        if format == "spacy":
            write(docs, file)
            return
        with io.TextIOWrapper(file, "utf-8", newline="\n") as text:
            write(docs if raw.seekable() else _flushing(docs, text), guarded(text))


def _writer(format: str, options: dict[str, Any]) -> Callable[..., None]:
    if format not in _WRITERS:
        raise ValueError(f"Cannot write the format {format!r}. Choose from: {', '.join(_WRITERS)}.")
    options = dict(options)
    fields = options.pop("fields", None)
    SubtitleOptions(**options)  # A wrong keyword is an error in any format.
    write, _ = _WRITERS[format]
    if fields is not None:
        if format != "jsonl":
            raise ValueError(f"Only the format jsonl has fields to choose, and this is {format}.")
        return partial(write, fields=field_names(fields))
    return partial(write, **options) if format in SUBTITLE_FORMATS else write


def _flushing(docs: Iterable[Doc], file: TextIO) -> Iterator[Doc]:
    """The program at the end of a pipe may wait for one answer before it sends more."""
    for doc in docs:
        yield doc
        file.flush()
