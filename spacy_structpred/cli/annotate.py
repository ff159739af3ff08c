from pathlib import Path

import click

from spacy_structpred.cli import options


@click.command()
@click.argument("files", nargs=-1, type=options.INPUT_PATH, required=True)
@click.option("--model", required=True, help="A trained pipeline.")
@click.option("--format", "output_format", help="text, conllu or spacy.")
@click.option("-o", "--output", type=options.OUTPUT_PATH, help="[default: standard output]")
@options.encoding_option
def annotate(
    files: tuple[Path, ...],
    model: str,
    output_format: str | None,
    output: Path | None,
    encoding: str | None,
) -> None:
    """Annotate text or CoNLL-U FILES."""
    import spacy
    from tqdm import tqdm

    from spacy_structpred.formats import read_docs, write_docs

    nlp = spacy.load(model)
    docs = (doc for file in files for doc in read_docs(file, nlp, encoding=encoding))
    write_docs(tqdm(nlp.pipe(docs), unit="doc", disable=None, leave=False), output, output_format)
