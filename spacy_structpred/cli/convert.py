from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click
import spacy
from spacy.tokens import Doc

from spacy_structpred import formats
from spacy_structpred.cli import options
from spacy_structpred.formats.reading import corpus_files, format_of, stream_corpus
from spacy_structpred.formats.writing import (
    CHOICES,
    OUTPUT_FORMATS,
    SUBTITLE_FORMATS,
    output_format_of,
    written_format,
)
from spacy_structpred.storage.errors import naming
from spacy_structpred.storage.outputs import prepare_outputs
from spacy_structpred.transcripts.subtitles.cues import SubtitleError


@click.command()
@click.argument("source", metavar="INPUT", type=options.INPUT_PATH)
@click.argument("output", type=options.OUTPUT_PATH)
@click.option("--format", type=click.Choice(OUTPUT_FORMATS), help="[default: by suffix]")
@options.fields_option
@click.option("--strip/--no-strip", help="Lower-case the text and remove its punctuation.")
@click.option(
    "--lang", default="en", show_default=True, help="Tokenizes formats that have no words."
)
@options.read_options("text_column", "max_length", "encoding")
@options.write_options
def convert(
    source: Path,
    output: Path,
    format: str | None,
    fields: tuple[str, ...] | None,
    strip: bool,
    lang: str,
    read_options: dict[str, Any],
    write_options: dict[str, Any],
) -> None:
    """Convert an annotated file, or a folder of them, to another format."""
    if not (format or written_format(output)):
        raise click.BadParameter(f"its suffix must name a format. {CHOICES}", param_hint="OUTPUT")
    # A .csv that is read holds records, and one that is written holds characters.
    in_place = source if format or written_format(output) == format_of(source) else None
    format = format or output_format_of(output)
    if strip and format in SUBTITLE_FORMATS:
        raise click.UsageError("--strip drops the times, and subtitles need them.")
    keywords = options.with_fields(write_options, fields, format)
    files = corpus_files(source)
    prepare_outputs([output], files, in_place=in_place)
    options.name_unread_files(source, files)
    docs = stream_corpus(source, spacy.blank(lang), keeps_empty=True, **read_options)
    if strip:
        docs = _stripped(docs, source)
    try:
        formats.write_docs(docs, output, format, **keywords)
    except SubtitleError as error:
        raise ValueError(f"{source}: {error}") from None


def _stripped(docs: Iterable[Doc], source: Path) -> Iterator[Doc]:
    is_empty = True
    with naming(source):
        for doc in filter(None, map(formats.strip, docs)):
            is_empty = False
            yield doc
    if is_empty:
        raise ValueError(f"{source} has only punctuation, so --strip would leave nothing.")
