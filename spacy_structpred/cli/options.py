"""Arguments and options that several commands take."""

import codecs
import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from fractions import Fraction
from functools import partial, wraps
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from spacy_structpred.context.embedding import MAX_WIDTH
from spacy_structpred.context.matrices import BLOCK
from spacy_structpred.files.foreign import kind_by_name
from spacy_structpred.files.options import ReadOptions
from spacy_structpred.files.terminal import visible
from spacy_structpred.formats.glossary import read_glossary
from spacy_structpred.formats.reading import files_in, visible_files
from spacy_structpred.formats.records.chosen_fields import field_names
from spacy_structpred.transcripts.subtitles.options import SubtitleOptions

INPUT_PATH = click.Path(exists=True, path_type=Path)
OUTPUT_PATH = click.Path(path_type=Path)
WITH_OVERRIDES = {"ignore_unknown_options": True}

_Command = Callable[..., None]


def _check_encoding(context: click.Context, option: click.Parameter, name: str | None) -> Any:
    try:
        return name and codecs.lookup(name).name
    except LookupError:
        raise click.BadParameter(f"there is no encoding {name!r}") from None


# What click checks of a flag, beyond the type of its default.
_CHECKS: dict[str, dict[str, Any]] = {
    "encoding": {"callback": _check_encoding},
    "max_length": {"type": click.IntRange(1)},
    "pause": {"type": click.FloatRange(0)},
}


def read_options(*names: str) -> Callable[[_Command], _Command]:
    return partial(_with_flags, ReadOptions, "read_options", names)


def write_options(command: _Command) -> _Command:
    names = [option.name for option in fields(SubtitleOptions)]
    return _with_flags(SubtitleOptions, "write_options", names, command)


def _check_fields(context: click.Context, option: click.Parameter, lists: Sequence[str]) -> Any:
    try:
        return field_names(",".join(lists)) if lists else None
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


fields_option = click.option(
    "--fields",
    metavar="NAMES",
    multiple=True,
    callback=_check_fields,
    help="Write only these results in JSON Lines, as in ents,sentences.resolved.",
)


def with_fields(
    write_options: Mapping[str, Any], names: Sequence[str] | None, format: str
) -> Mapping[str, Any]:
    """The keywords for the writer of `format`."""
    if names and format != "jsonl":
        raise click.UsageError(
            f"--fields is for JSON Lines, and the output's format is {format}. "
            "Name a .jsonl file, or use --format jsonl."
        )
    return {**write_options, "fields": names} if names else write_options


def _with_flags(options: Any, parameter: str, names: Sequence[str], command: _Command) -> _Command:
    """Add a flag for each of these fields of `options`. `command` gets them as one dictionary."""

    @wraps(command)
    def with_options(**arguments: Any) -> None:
        chosen = {name: arguments.pop(name) for name in names}
        try:
            options(**chosen)
        except ValueError as error:
            message = re.sub("|".join(names), lambda name: _flag(name[0]), str(error))
            raise click.UsageError(message) from None
        command(**arguments, **{parameter: chosen})

    declared = {option.name: option for option in fields(options)}
    for name in reversed(names):
        default, texts = declared[name].default, dict(declared[name].metadata)
        if default:
            texts["help"] += f"  [default: {_shown(default)}]"
        more = texts | _CHECKS.get(name, {})
        click.option(_flag(name), default=default, is_flag=default is False, **more)(with_options)
    return with_options


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _shown(number: Any) -> str:
    """As 1,000,000 or 5/6."""
    return f"{number:,}" if isinstance(number, int) else str(Fraction(number).limit_denominator())


def name_unread_files(folder: Path, read: Sequence[Path]) -> None:
    for file in sorted(set(visible_files(folder)) - set(read)):
        kind = kind_by_name(file)
        cause = f"it is {kind.name}" if kind else "its suffix names no format that is read here"
        click.echo(visible(f"Skipped {file}: {cause}."), err=True)


model_option = click.option(
    "--model", default="spacy_structpred", help="[default: the bundled English one]"
)


def editing_options(command: _Command) -> _Command:
    clean = click.option(
        "--clean", is_flag=True, help="Leave out fillers, repeats and abandoned starts."
    )
    numbers = click.option(
        "--numbers", is_flag=True, help="Write spoken numbers in digits, and punctuate."
    )
    glossary = click.option(
        "--glossary",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="Spell names and terms as this file does, and punctuate.",
    )
    return clean(numbers(glossary(command)))


def with_glossary_read(of_plan: dict[str, Any]) -> dict[str, Any]:
    """A plan has the terms themselves, since it may go to other machines."""
    path = of_plan["glossary"]
    return of_plan | {"glossary": path and read_glossary(path)}


texts_argument = click.argument(
    "texts", metavar="TEXT...", nargs=-1, required=True, type=INPUT_PATH
)


def name_unread_texts(texts: Sequence[Path]) -> None:
    for path in texts:
        name_unread_files(path, files_in(path, ["text"]))


def student_options(command: _Command) -> _Command:
    """For the commands that teach a network."""
    start = click.option(
        "--from",
        "start",
        metavar="CONTEXT",
        help="Go on teaching this context model: a file, or spacy_structpred for the bundled one.",
    )
    width = click.option(
        "--width",
        type=click.IntRange(BLOCK, MAX_WIDTH),
        default=96,
        show_default=True,
        callback=_check_width,
        help="Of the network's layers. A narrower one is faster and less accurate.",
    )
    passes = click.option(
        "--passes",
        type=click.IntRange(1, 1000),
        default=8,
        show_default=True,
        help="Over the text.",
    )
    return start(width(passes(command)))


def _check_width(context: click.Context, option: click.Parameter, width: int) -> int:
    if width % BLOCK:
        raise click.BadParameter(f"{width} is no multiple of {BLOCK}.")
    return width


def require_extra(extra: str, **packages: str) -> None:
    """`packages` has the name of each by its module."""
    if not all(map(find_spec, packages)):
        *others, last = packages.values()
        raise click.ClickException(
            f"This command needs {', '.join(others)} and {last}. Install them with: "
            f"pip install 'spacy-structpred[{extra}]'"
        )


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
