from pathlib import Path
from typing import Any

import click
import spacy

from spacy_structpred import formats
from spacy_structpred.cli import options
from spacy_structpred.formats.by_suffix import (
    OUTPUT_FORMATS,
    SUBTITLE_FORMATS,
    corpus_files,
    output_format_of,
)
from spacy_structpred.formats.subtitles.cues import SubtitleError
from spacy_structpred.storage.errors import naming
from spacy_structpred.storage.outputs import prepare_outputs


@click.command()
@click.argument("source", metavar="INPUT", type=options.INPUT_PATH)
@click.argument("output", type=options.OUTPUT_PATH)
@click.option("--format", type=click.Choice(OUTPUT_FORMATS), help="[default: by suffix]")
@click.option("--strip/--no-strip", help="Lower-case the text and remove its punctuation.")
@click.option(
    "--lang", default="en", show_default=True, help="Tokenizes formats that have no words."
)
@options.encoding_option
@options.subtitle_options
def convert(
    source: Path,
    output: Path,
    format: str | None,
    strip: bool,
    lang: str,
    encoding: str | None,
    write_options: dict[str, Any],
) -> None:
    """Convert an annotated file, or a folder of them, to another format."""
    format = format or output_format_of(output, "")
    if not format:
        raise click.BadParameter(
            "its suffix must name a format, such as .conllu", param_hint="OUTPUT"
        )
    if strip and format in SUBTITLE_FORMATS:
        raise click.UsageError("--strip drops the times, and subtitles need them.")
    prepare_outputs([output], corpus_files(source), in_place=source)
    docs = formats.read_corpus(source, spacy.blank(lang), encoding=encoding)
    if strip:
        with naming(source):
            docs = list(filter(None, map(formats.strip, docs)))
        if not docs:
            raise ValueError(f"{source} has only punctuation, so --strip would leave nothing.")
    try:
        formats.write_docs(docs, output, format, **write_options)
    except SubtitleError as error:
        raise ValueError(f"{source}: {error}") from None
