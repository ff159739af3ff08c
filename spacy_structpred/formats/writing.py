"""The formats that can be written: their names, their suffixes and their writers."""

import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from spacy.tokens import Doc

from spacy_structpred.files.compression import plain_name, through_compression
from spacy_structpred.files.terminal import guarded
from spacy_structpred.formats.conll2012 import join_conll2012, render_conll2012
from spacy_structpred.formats.conllu.writer import join_conllu, render_conllu
from spacy_structpred.formats.docbin import join_spacy, render_spacy
from spacy_structpred.formats.prose.plain_text import join_sentences, render_sentences
from spacy_structpred.formats.reading import format_of
from spacy_structpred.formats.records.chosen_fields import FieldNames, field_names
from spacy_structpred.formats.records.writer import join_jsonl, render_jsonl
from spacy_structpred.formats.reports.characters import CHARACTER_SHEET
from spacy_structpred.formats.reports.html_page import join_html, render_html
from spacy_structpred.formats.reports.quotes import QUOTE_SHEET
from spacy_structpred.storage.atomic import replacing
from spacy_structpred.storage.errors import naming
from spacy_structpred.storage.outputs import STANDARD_OUTPUT
from spacy_structpred.transcripts.paragraphs import join_transcript, render_transcript
from spacy_structpred.transcripts.subtitles.options import SubtitleOptions
from spacy_structpred.transcripts.subtitles.writers import write_srt, write_vtt


class Writer(NamedTuple):
    """Nearly all of its work is for one Doc alone, which any process can do."""

    render: Callable[..., Any]
    join: Callable[..., None]  # Writes what `render` gave for all the Docs.
    suffix: str
    is_binary: bool = False

    def write(self, rendered: Iterable[Any], path: Path | None) -> None:
        """Atomically, or with None to standard output."""
        if path is not None:
            with replacing(path) as scratch:
                self.write_draft(rendered, scratch, path)
        elif self.is_binary:
            raise ValueError("The spacy format is binary: name a file to write it to.")
        else:
            with naming(STANDARD_OUTPUT):
                self.join(_flushing(rendered, sys.stdout), guarded(sys.stdout))
                sys.stdout.flush()

    def write_draft(self, rendered: Iterable[Any], scratch: Path, name: Path) -> None:
        """Write straight to `scratch`, compressed if that is what the output's `name` says."""
        with scratch.open("wb") as raw, through_compression(raw, name, "wb") as file:
            if self.is_binary:
                self.join(rendered, file)
                return
            with io.TextIOWrapper(file, "utf-8", newline="\n") as text:
                self.join(rendered if raw.seekable() else _flushing(rendered, text), guarded(text))


_WRITERS = {
    "text": Writer(render_sentences, join_sentences, ".txt"),
    "transcript": Writer(render_transcript, join_transcript, ".txt"),
    # A subtitle file has one Doc, so there is no work to divide.
    "srt": Writer(lambda doc: doc, write_srt, ".srt"),
    "vtt": Writer(lambda doc: doc, write_vtt, ".vtt"),
    "conllu": Writer(render_conllu, join_conllu, ".conllu"),
    "conll2012": Writer(render_conll2012, join_conll2012, ".conll"),
    "jsonl": Writer(render_jsonl, join_jsonl, ".jsonl"),
    "html": Writer(render_html, join_html, ".html"),
    "characters": Writer(CHARACTER_SHEET.render, CHARACTER_SHEET.join, ".csv"),
    "quotes": Writer(QUOTE_SHEET.render, QUOTE_SHEET.join, ".csv"),
    "spacy": Writer(render_spacy, join_spacy, ".spacy", is_binary=True),
}
OUTPUT_FORMATS = tuple(_WRITERS)
OUTPUT_SUFFIXES = {name: writer.suffix for name, writer in _WRITERS.items()}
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
    writer = writer_for(format, **options)
    writer.write(map(writer.render, docs), None if path is None else Path(path))


def writer_for(format: str, fields: FieldNames = None, **options: Any) -> Writer:
    if format not in _WRITERS:
        raise ValueError(f"Cannot write the format {format!r}. Choose from: {', '.join(_WRITERS)}.")
    SubtitleOptions(**options)  # A wrong keyword is an error in any format.
    writer = _WRITERS[format]
    if fields is not None:
        if format != "jsonl":
            raise ValueError(f"Only the format jsonl has fields to choose, and this is {format}.")
        return writer._replace(render=partial(writer.render, fields=field_names(fields)))
    if format in SUBTITLE_FORMATS:
        return writer._replace(join=partial(writer.join, **options))
    return writer


def _flushing(rendered: Iterable[Any], file: TextIO) -> Iterator[Any]:
    """The program at the end of a pipe may wait for one answer before it sends more."""
    for each in rendered:
        yield each
        file.flush()
