"""Register an extension under a name that is free."""

import warnings
from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc, Span, Token

from spacy_structpred.doc.span_groups import follow_retokenizing


def register_getter(owner: type[Doc | Span | Token], name: str, getter: Callable[..., Any]) -> None:
    """Never takes a name from another plugin."""
    follow_retokenizing()
    if not owner.has_extension(name):
        owner.set_extension(name, getter=getter)
    elif owner.get_extension(name)[2] is not getter:
        warnings.warn(
            f"Another package has the extension {owner.__name__}._.{name}, so spacy-structpred "
            "leaves it alone. The annotation itself is still on the Doc.",
            stacklevel=2,
        )
