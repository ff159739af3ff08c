"""What all extensions need: a name that is free, and a way to find stored values."""

import warnings
from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import Any

from spacy.tokens import Doc, Span, Token


def register_getter(owner: type[Doc | Span | Token], name: str, getter: Callable[..., Any]) -> None:
    """Never takes a name from another plugin."""
    if not owner.has_extension(name):
        owner.set_extension(name, getter=getter)
    elif owner.get_extension(name)[2] is not getter:
        warnings.warn(
            f"Another package has the extension {owner.__name__}._.{name}, so spacy-structpred "
            "leaves it alone. The annotation itself is still on the Doc.",
            stacklevel=2,
        )


def find_row(doc: Doc, key: str, *offsets: int) -> Sequence[Any]:
    """The rest of the row that starts with `offsets`, in the sorted `doc.user_data[key]`."""
    rows, size = doc.user_data.get(key, ()), len(offsets)
    place = bisect_left(rows, offsets, key=lambda row: tuple(row[:size]))
    return rows[place][size:] if place < len(rows) and tuple(rows[place][:size]) == offsets else ()
