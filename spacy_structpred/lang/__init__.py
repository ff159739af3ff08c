"""What differs between languages. `base.py` says what may be asked of one.

A folder is named by spaCy's code, and has its answers as `LANGUAGE` in its `__init__.py`.
"""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from spacy_structpred.lang.base import Lang
from spacy_structpred.lang.number_words import NumberWords
from spacy_structpred.lang.token_columns import TokenColumns

__all__ = ["Lang", "NumberWords", "TokenColumns", "language", "language_of"]


def language_of(thing: Any) -> Lang:
    """That of a Doc, Span, Token, pipeline or component, or whatever else has a `vocab`."""
    return language(thing.vocab.lang)


@cache
def language(code: str) -> Lang:
    """One that has no folder gives the neutral answers."""
    if any(module.ispkg and module.name == code for module in iter_modules(__path__)):
        return import_module(f"{__name__}.{code}").LANGUAGE
    return Lang()
