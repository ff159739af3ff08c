"""End a command well: with a message for bad input, and with no draft left after a signal."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from spacy_structpred.files.terminal import visible
from spacy_structpred.storage.errors import INPUT_ERRORS, describe

_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class ReportingGroup(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            with _unwinding_on_signals():
                return super().invoke(context)
        except BrokenPipeError:
            raise  # Click ends quietly.
        except INPUT_ERRORS as error:
            raise click.ClickException(visible(describe(error))) from error


def format_warning(message: Warning | str, *place: Any, **more: Any) -> str:
    """Without the line of our source, which tells a user of the command nothing."""
    return f"Warning: {visible(str(message))}\n"


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """Let `finally` blocks run before a signal ends the process. One that is ignored stays so."""
    is_main_thread = threading.current_thread() is threading.main_thread()
    fatal = [n for n in _STOP_SIGNALS if is_main_thread and signal.getsignal(n) == signal.SIG_DFL]
    received = []

    def unwind(number: int, frame: Any) -> None:
        received.append(number)
        if len(received) == 1:  # A second signal must not cut the cleaning short.
            sys.exit(128 + number)

    for number in fatal:
        signal.signal(number, unwind)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
