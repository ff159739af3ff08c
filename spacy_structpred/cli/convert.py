from pathlib import Path

import click
import spacy

from spacy_structpred import formats
from spacy_structpred.cli import options
from spacy_structpred.formats.by_suffix import corpus_files, output_format_of
from spacy_structpred.storage.errors import naming
from spacy_structpred.storage.outputs import prepare_outputs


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
    if not output_format_of(output, ""):
        raise click.BadParameter(
            "its suffix must name a format, such as .conllu", param_hint="OUTPUT"
        )
    prepare_outputs([output], corpus_files(source), in_place=source)
    docs = formats.read_corpus(source, spacy.blank(lang), encoding=encoding)
    if strip:
        with naming(source):
            docs = list(filter(None, map(formats.strip, docs)))
        if not docs:
            raise ValueError(f"{source} has only punctuation, so --strip would leave nothing.")
    formats.write_docs(docs, output)
