import gc
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from spacy_structpred.batch.annotator import Annotator
from spacy_structpred.batch.jobs import Job, plan_jobs
from spacy_structpred.batch.needless import WITHOUT_ENTITIES
from spacy_structpred.batch.on_ray import run_on_ray
from spacy_structpred.batch.plan import Plan
from spacy_structpred.batch.sharing import run_jobs
from spacy_structpred.cli import options
from spacy_structpred.files.terminal import visible
from spacy_structpred.formats.cast_table import read_cast
from spacy_structpred.formats.reading import INPUT_FORMATS, files_in
from spacy_structpred.formats.writing import OUTPUT_FORMATS
from spacy_structpred.storage.pipeline_files import files_of_pipeline


@click.command(context_settings=options.WITH_OVERRIDES)
@click.argument("arguments", metavar="[FILE]... [OVERRIDES]...", nargs=-1, type=click.UNPROCESSED)
@options.model_option
@click.option("--format", type=click.Choice(OUTPUT_FORMATS), help="[default: by suffix, or text]")
@options.fields_option
@click.option("-o", "--output", metavar="OUT", help="A file, or a folder for an output each.")
@click.option(
    "--input-format", type=click.Choice(INPUT_FORMATS), help="[default: by suffix, or text]"
)
@click.option("--punctuate", is_flag=True, help="Restore the marks and capitals of a transcript.")
@options.editing_options
@click.option(
    "--cast",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Keep to the names and genders in this corrected table of characters.",
)
@click.option("--entities", is_flag=True, help="Add the bundled recogniser to a model without one.")
@click.option("--any-language", is_flag=True, help="Annotate text in another language too.")
@options.read_options(
    "text_column", "max_length", "encoding", "tokenized", "speaker_lines", "pause"
)
@click.option("--resegment", is_flag=True, help="Discard the sentences of annotated input.")
@click.option("--threads", "n_threads", type=click.IntRange(1, 256), help="The cores to use.")
@click.option("--batch-size", type=click.IntRange(1), default=64, help="Docs to take at once.")
@click.option("--resume", is_flag=True, help="Skip outputs that are finished and up to date.")
@click.option("--ray", "use_ray", is_flag=True, help="Run on a local Ray. Implies --resume.")
@click.option("--ray-address", metavar="ADDRESS", help="Run on this Ray cluster. Implies --resume.")
@options.write_options
def annotate(
    arguments: tuple[str, ...],
    format: str | None,
    fields: tuple[str, ...] | None,
    output: str | None,
    resume: bool,
    use_ray: bool,
    ray_address: str | None,
    cast: Path | None,
    **of_plan: Any,
) -> None:
    """Annotate files, folders or standard input.

    OVERRIDES change the pipeline's settings, as in --components.doc_segparser.beam_width 16.
    """
    n_files = next((i for i, text in enumerate(arguments) if text.startswith("--")), len(arguments))
    overrides = options.parse_overrides(arguments[n_files:])
    rows = read_cast(cast) if cast else None
    plan = Plan(overrides=overrides, cast=rows, **options.with_glossary_read(of_plan))
    paths = [Path(text) for text in arguments[:n_files]]
    for path in paths:
        options.name_unread_files(path, files_in(path, INPUT_FORMATS))
    protected = [*files_of_pipeline(plan.model), *plan.setting_files]
    protected += filter(None, [of_plan["glossary"], cast])
    jobs = plan_jobs(paths, output, format, protected)
    write_options = options.with_fields(plan.write_options, fields, jobs[0].format)
    plan = replace(plan, write_options=write_options)
    is_piped = any(job.reads_a_pipe for job in jobs)
    if is_piped and plan.batch_size == 1:
        # More threads would hold an answer back until they had all been given a Doc.
        plan = replace(plan, n_threads=1)
    use_ray = use_ray or bool(ray_address)
    if use_ray and not all(job.output and len(job.inputs) == 1 for job in jobs):
        raise click.UsageError("On Ray each input needs its own output: name a folder with -o.")
    if use_ray and is_piped:
        raise click.UsageError("Ray's workers cannot read a pipe: name files or folders.")
    if plan.entities and (silent := {job.format for job in jobs} & WITHOUT_ENTITIES):
        click.echo(f"The format {min(silent)} shows no entities. Try --format jsonl.", err=True)
    pending = [job for job in jobs if not ((resume or use_ray) and plan.is_finished(job))]
    if len(pending) < len(jobs):
        click.echo(f"Skipped {len(jobs) - len(pending)} finished of {len(jobs)} outputs.", err=True)

    errors: list[str] = []
    if use_ray:
        results = run_on_ray(pending, plan, ray_address)
        for messages in tqdm(results, total=len(pending), unit=" files", disable=None, leave=False):
            for message in messages:
                _report(message, errors)
    elif pending:
        _run_here(pending, plan, errors)
    if errors:
        sys.exit(1)


def _run_here(jobs: list[Job], plan: Plan, errors: list[str]) -> None:
    annotator = Annotator(plan)
    is_on_screen = jobs[0].output is None and sys.stdout.isatty()
    progress = tqdm(unit=" words", unit_scale=True, disable=is_on_screen or None, leave=False)
    with progress, _old_objects_frozen():
        ended = run_jobs(jobs, annotator, partial(_report, errors=errors), progress.update)
        with closing(ended):
            for number, _ in enumerate(ended, start=1):
                progress.set_description(f"{number} of {len(jobs)} outputs", refresh=False)


@contextmanager
def _old_objects_frozen() -> Iterator[None]:
    """The garbage collector would keep searching all of spaCy, and workers would copy it."""
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()


def _report(message: str, errors: list[str]) -> None:
    errors.append(message)
    tqdm.write(f"Error: {visible(message)}", sys.stderr)
