from pathlib import Path
from typing import Any

import click

from spacy_structpred.cli import options
from spacy_structpred.storage.errors import naming


@click.command()
@options.texts_argument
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
@click.option("--lang", default="en", show_default=True, help="spaCy's language code, or xx.")
@options.student_options
@options.read_options("encoding", "text_column")
def pretrain(
    texts: tuple[Path, ...], treebank: tuple[Path, Path], read_options: dict[str, Any], **rest: Any
) -> None:
    """Teach a context model from raw TEXT, for `train --context`.

    Each TEXT is a file of edited text, or a folder of .txt files. Without --teacher, a perceptron
    labels it. After an interruption, the same command goes on where it stopped.
    """
    options.require_extra(
        "pretrain", torch="PyTorch", transformers="Transformers", num2words="num2words"
    )
    from spacy_structpred.training.teaching import run
    from spacy_structpred.training.teaching.job import Job

    options.name_unread_texts(texts)
    train, dev = treebank
    job = Job(list(texts), train, dev, **read_options, **rest)
    with naming(job.output):
        run.pretrain(job, click.echo)
    click.echo(f"Saved the context model to {job.output}. You can now delete {job.folder}.")
