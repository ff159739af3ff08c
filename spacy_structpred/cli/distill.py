import os
from functools import partial
from pathlib import Path
from typing import Any

import click

from spacy_structpred.cli import options
from spacy_structpred.files.terminal import visible
from spacy_structpred.storage.errors import naming


@click.command()
@click.argument("teacher")
@options.texts_argument
@click.option("-o", "--output", type=options.OUTPUT_PATH, required=True, help="Folder to save to.")
@click.option(
    "--teacher-words",
    type=click.IntRange(1),
    help="Use only about so much of the text, taken from all over it.  [default: all]",
)
@click.option(
    "--processes",
    type=click.IntRange(1, 256),
    default=partial(min, os.cpu_count() or 1, 4),
    help="Each loads the teacher.  [default: one for each core, and at most 4]",
)
@options.student_options
@options.read_options("encoding", "text_column")
def distill(
    teacher: str, texts: tuple[Path, ...], read_options: dict[str, Any], **rest: Any
) -> None:
    """Make a fast copy of the spaCy pipeline TEACHER, from what it says of raw TEXT.

    TEACHER is a name or a folder. Each TEXT is a file of edited text, or a folder of .txt files.
    After an interruption, the same command goes on where it stopped.
    """
    options.require_extra("distill", torch="PyTorch", num2words="num2words")
    from spacy_structpred.training.distilling import run
    from spacy_structpred.training.distilling.job import Job

    options.name_unread_texts(texts)
    job = Job(teacher, list(texts), **read_options, **rest)
    with naming(job.output):
        run.distill(job, lambda line: click.echo(visible(line)))
    click.echo(f"Saved the pipeline to {job.output}. You can now delete {job.folder}.")
