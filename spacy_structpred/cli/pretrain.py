from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from spacy_structpred.cli import options
from spacy_structpred.context.embedding import MAX_WIDTH
from spacy_structpred.context.matrices import BLOCK
from spacy_structpred.formats.reading import files_in
from spacy_structpred.storage.errors import naming

_NEEDED = ("torch", "transformers", "num2words")


def _check_width(context: click.Context, option: click.Parameter, width: int) -> int:
    if width % BLOCK:
        raise click.BadParameter(f"{width} is no multiple of {BLOCK}.")
    return width


@click.command()
@click.argument("texts", metavar="TEXT...", nargs=-1, required=True, type=options.INPUT_PATH)
@click.option(
    "--treebank",
    metavar="TRAIN DEV",
    nargs=2,
    type=options.INPUT_PATH,
    required=True,
    help="The labellers learn from TRAIN, and are scored on DEV.",
)
@click.option("-o", "--output", type=options.OUTPUT_PATH, required=True, help="File to save to.")
@click.option(
    "--teacher", metavar="MODEL", help="A transformer: its Hugging Face name, or a folder."
)
@click.option(
    "--teacher-words",
    type=click.IntRange(1),
    default=12_000_000,
    show_default=True,
    help="About how much of the text the teacher labels.",
)
@click.option("--entities", metavar="MODEL", help="Learn entity types from this spaCy pipeline.")
@click.option(
    "--from",
    "start",
    metavar="CONTEXT",
    help="Go on teaching this context model: a file, or spacy_structpred for the bundled one.",
)
@click.option(
    "--width",
    type=click.IntRange(BLOCK, MAX_WIDTH),
    default=96,
    show_default=True,
    callback=_check_width,
    help="Of the network's layers. A narrower one is faster and less accurate.",
)
@click.option("--lang", default="en", show_default=True, help="spaCy's language code, or xx.")
@click.option(
    "--passes", type=click.IntRange(1, 1000), default=8, show_default=True, help="Over the text."
)
@options.read_options("encoding")
def pretrain(
    texts: tuple[Path, ...], treebank: tuple[Path, Path], read_options: dict[str, Any], **rest: Any
) -> None:
    """Teach a context model from raw TEXT, for `train --context`.

    Each TEXT is a file of edited text, or a folder of .txt files. Without --teacher, a perceptron
    labels it. After an interruption, the same command goes on where it stopped.
    """
    if not all(map(find_spec, _NEEDED)):
        raise click.ClickException(
            "Pretraining needs PyTorch, Transformers and num2words. Install them with: "
            "pip install 'spacy-structpred[pretrain]'"
        )
    from spacy_structpred.training.teaching import run
    from spacy_structpred.training.teaching.job import Job

    for path in texts:
        options.name_unread_files(path, files_in(path, ["text"]))
    train, dev = treebank
    job = Job(list(texts), train, dev, **read_options, **rest)
    with naming(job.output):
        run.pretrain(job, click.echo)
    click.echo(f"Saved the context model to {job.output}. You can now delete {job.folder}.")
