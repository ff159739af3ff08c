"""Register an extension under a name that is free, and the one that readers need too."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span, Token

from spacy_structpred.doc.edits import seconds_of
from spacy_structpred.doc.span_groups import follow_retokenizing, has_own_data

Getter = Callable[..., Any]
Setter = Callable[[Any, Any], None]


def register_getter(
    owner: type[Doc | Span | Token], name: str, getter: Getter, setter: Setter | None = None
) -> None:
    """Never takes a name from another plugin."""
    follow_retokenizing()
    if not owner.has_extension(name):
        read = partial(_assigned_or_computed, name, getter) if owner is Doc else getter
        owner.set_extension(name, getter=read, setter=setter or partial(_assign, name, getter))
    elif getattr(present := owner.get_extension(name)[3], "func", present) is not (
        setter or _assign
    ):
        warnings.warn(
            f"Another package has the extension {owner.__name__}._.{name}, so spacy-structpred "
            "leaves it alone. The annotation itself is still on the Doc.",
            stacklevel=2,
        )


def _assign(name: str, getter: Getter, owner: Doc | Span | Token, value: Any) -> None:
    """Without a setter, spaCy would accept the value and never show it.

    `Doc.from_json`, and plugins that share a name with us, assign to Docs without data of ours.
    """
    if isinstance(owner, Doc) and not has_own_data(owner):
        owner.user_data.pop(_key(name), None)
        if value != getter(owner):
            owner.user_data[_key(name)] = value
    else:
        raise AttributeError(
            f"{type(owner).__name__}._.{name} cannot be set, because spacy-structpred computes it "
            "from the Doc's annotation. To keep a value of your own, register another extension."
        )


def _assigned_or_computed(name: str, getter: Getter, doc: Doc) -> Any:
    key = _key(name)
    return doc.user_data[key] if key in doc.user_data else getter(doc)


def _key(name: str) -> tuple[str, str, None, None]:
    """Where spaCy keeps the value of a Doc's extension."""
    return "._.", name, None, None


def register_time_extension() -> None:
    """When the words of a transcript were spoken."""
    register_getter(Span, "time_range", time_range)


def time_range(span: Span) -> tuple[float, float] | None:
    return seconds_of(span.doc, span.start_char, span.end_char) if len(span) else None
