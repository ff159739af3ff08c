"""Arguments and options that several commands take."""

import codecs
import json
import re
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from spacy_structpred.files.foreign import kind_by_name
from spacy_structpred.files.limits import MAX_LENGTH
from spacy_structpred.files.terminal import visible
from spacy_structpred.formats.reading import visible_files
from spacy_structpred.transcripts.subtitles.options import SubtitleOptions

INPUT_PATH = click.Path(exists=True, path_type=Path)
OUTPUT_PATH = click.Path(path_type=Path)
WITH_OVERRIDES = {"ignore_unknown_options": True}


def _check_encoding(context: click.Context, option: click.Parameter, name: str | None) -> Any:
    try:
        return name and codecs.lookup(name).name
    except LookupError:
        raise click.BadParameter(f"there is no encoding {name!r}") from None


encoding_option = click.option(
    "--encoding", callback=_check_encoding, help="Of input that is not Unicode, such as cp1252."
)
text_column_option = click.option(
    "--text-column", metavar="NAME", help="The column or the field of a record that has its text."
)
max_length_option = click.option(
    "--max-length",
    type=click.IntRange(1),
    default=MAX_LENGTH,
    metavar="N",
    help=f"Of a document, in characters.  [default: {MAX_LENGTH:,}]",
)


def name_unread_files(folder: Path, read: Sequence[Path]) -> None:
    for file in sorted(set(visible_files(folder)) - set(read)):
        kind = kind_by_name(file)
        cause = f"it is {kind.name}" if kind else "its suffix names no format that is read here"
        click.echo(visible(f"Skipped {file}: {cause}."), err=True)


_SUBTITLE_OPTIONS = {
    "max_lines": ("N", "Of a subtitle.  [default: 2]"),
    "max_line_length": ("N", "Of a subtitle, in characters.  [default: 42]"),
    "min_duration": ("SECONDS", "Of a subtitle.  [default: 5/6]"),
    "max_duration": ("SECONDS", "Of a subtitle.  [default: 7]"),
    "speaker_names": (None, "Show `Agent: ` in the first subtitle of a turn."),
}


def subtitle_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add a flag for each field of SubtitleOptions. `command` gets them as `write_options`."""

    @wraps(command)
    def with_options(**arguments: Any) -> None:
        chosen = {name: arguments.pop(name) for name in _SUBTITLE_OPTIONS}
        try:
            SubtitleOptions(**chosen)
        except ValueError as error:
            message = re.sub("|".join(chosen), lambda name: _flag(name[0]), str(error))
            raise click.UsageError(message) from None
        command(write_options=chosen, **arguments)

    for name, (metavar, help) in reversed(_SUBTITLE_OPTIONS.items()):
        default = getattr(SubtitleOptions, name)
        add = click.option(
            _flag(name), default=default, is_flag=not metavar, metavar=metavar, help=help
        )
        add(with_options)
    return with_options


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def parse_overrides(arguments: Sequence[str]) -> dict[str, Any]:
    """Read `--section.key value` and `--section.key=value`. A value is JSON, or else a string."""
    overrides = {}
    remaining = iter(arguments)
    for argument in remaining:
        key, equals, text = argument.partition("=")
        if not (key.startswith("--") and "." in key):
            raise click.UsageError(f"{argument!r} is no option, and no --section.key override.")
        value = text if equals else next(remaining, None)
        if value is None:
            raise click.UsageError(f"{key} needs a value.")
        try:
            overrides[key[2:]] = json.loads(value)
        except ValueError:
            overrides[key[2:]] = value
    return overrides


overrides_argument = click.argument(
    "overrides",
    nargs=-1,
    type=click.UNPROCESSED,
    callback=lambda context, argument, values: parse_overrides(values),
)
