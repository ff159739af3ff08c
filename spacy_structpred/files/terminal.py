"""Show text on a terminal without letting it give the terminal orders."""

import io
import re
from typing import TextIO, cast

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def visible(text: str) -> str:
    """Spell control characters out as JSON does, so that JSON keeps its meaning."""
    return _CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", text)


def guarded(file: TextIO) -> TextIO:
    """A file or a pipe gets its text unchanged."""
    return cast(TextIO, _Screen(file)) if file.isatty() else file


class _Screen(io.TextIOBase):
    def __init__(self, terminal: TextIO) -> None:
        self._terminal = terminal

    def write(self, text: str) -> int:
        self._terminal.write(visible(text))
        return len(text)

    def isatty(self) -> bool:
        return True
