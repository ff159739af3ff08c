"""Turn what bad input raises into a message and an exit status."""

from typing import Any

import click

from spacy_structpred.errors import INPUT_ERRORS, describe


class ReportingGroup(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except BrokenPipeError:
            raise  # Click ends quietly.
        except INPUT_ERRORS as error:
            raise click.ClickException(describe(error)) from error
