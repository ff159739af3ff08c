"""Turn what bad input raises into a message and an exit status."""

from typing import Any

import click

INPUT_ERRORS = (ValueError, OSError, MemoryError)


def describe(error: BaseException) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return "Out of memory." if isinstance(error, MemoryError) else str(error).strip()


class ReportingGroup(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except BrokenPipeError:
            raise  # Click ends quietly.
        except INPUT_ERRORS as error:
            raise click.ClickException(describe(error)) from error
