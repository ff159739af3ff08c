import sys
from contextlib import closing
from typing import Any

import click

from spacy_structpred.batch.loading import load_pipeline
from spacy_structpred.batch.plan import Plan
from spacy_structpred.cli import options
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.source import FormatError, raw_lines
from spacy_structpred.files.terminal import guarded, visible
from spacy_structpred.pipeline.live.session import Session
from spacy_structpred.pipeline.live.stream import MAX_DELAY, Stream
from spacy_structpred.storage.outputs import STANDARD_INPUT
from spacy_structpred.transcripts.live.cue_writer import CueWriter
from spacy_structpred.transcripts.live.messages import messages_in
from spacy_structpred.transcripts.live.update import Update
from spacy_structpred.transcripts.live.writers import JsonWriter, TextWriter
from spacy_structpred.transcripts.subtitles.options import SubtitleOptions


@click.command(context_settings=options.WITH_OVERRIDES)
@options.overrides_argument
@options.model_option
@click.option(
    "--format", type=click.Choice(["text", "jsonl", "vtt"]), default="text", show_default=True
)
@click.option(
    "--delay",
    metavar="WORDS",
    type=click.IntRange(0, MAX_DELAY),
    default=6,
    show_default=True,
    help="A word is final when so many more have come.",
)
@click.option(
    "--wait",
    metavar="SECONDS",
    type=click.FloatRange(0, 86_400),
    default=3.0,
    show_default=True,
    help="All words are final when no new ones have come for so long; 0 waits for ever.",
)
@options.editing_options
@options.read_options("encoding", "speaker_lines")
@options.write_options
def live(
    format: str,
    delay: int,
    wait: float,
    read_options: dict[str, Any],
    write_options: dict[str, Any],
    **of_plan: Any,
) -> None:
    """Make a recogniser's words readable as they come on standard input.

    It reads lines of text, or a streaming recogniser's JSON messages. A blank line between lines of
    text ends the sentence.
    """
    errors: list[FormatError] = []

    def report(error: FormatError) -> None:
        errors[:] = [error]
        click.echo(f"Error: {visible(str(error))}", err=True)

    nlp = load_pipeline(Plan(punctuate=True, **options.with_glossary_read(of_plan)))
    stream, output = Stream(nlp, delay), guarded(sys.stdout)
    writer: CueWriter | JsonWriter | TextWriter
    if format == "vtt":
        writer = CueWriter(output, nlp, SubtitleOptions(**write_options))
    else:
        writer = JsonWriter(output) if format == "jsonl" else TextWriter(output)

    def write(update: Update) -> None:
        writer.write(update)
        sys.stdout.flush()

    chosen = ReadOptions(**read_options, on_error=report)
    messages = messages_in(raw_lines(STANDARD_INPUT, chosen.encoding), STANDARD_INPUT, chosen)
    sys.stdout.flush()
    with closing(writer), Session(stream, write, wait) as session:
        for message in messages:
            session.take(message)
    if errors:
        sys.exit(1)
