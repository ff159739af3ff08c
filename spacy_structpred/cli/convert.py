from pathlib import Path

import click
import spacy

from spacy_structpred import formats
from spacy_structpred.cli import options
from spacy_structpred.formats.by_suffix import format_of


@click.command()
@click.argument("source", metavar="INPUT", type=options.INPUT_PATH)
@click.argument("output", type=options.OUTPUT_PATH)
@click.option("--strip/--no-strip", help="Lower-case the text and remove its punctuation.")
@click.option(
    "--lang", default="en", show_default=True, help="Tokenizes formats that have no words."
)
@options.encoding_option
def convert(source: Path, output: Path, strip: bool, lang: str, encoding: str | None) -> None:
    """Convert an annotated file, or a folder of them, to the format of OUTPUT's suffix."""
    if not format_of(output, ""):
        raise click.BadParameter(
            "its suffix must name a format, such as .conllu", param_hint="OUTPUT"
        )
    docs = formats.read_corpus(source, spacy.blank(lang), encoding=encoding)
    formats.write_docs([doc for doc in map(formats.strip, docs) if doc] if strip else docs, output)
