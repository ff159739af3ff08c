"""Arguments and options that several commands take."""

import codecs
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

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
