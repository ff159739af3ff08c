"""Structured-perceptron components for spaCy.

Every spaCy process imports this module to find the factories, so its names load on first use.
"""

from importlib import import_module
from importlib.util import find_spec
from pkgutil import extend_path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy_structpred.doc.extensions.parsing import Arc
    from spacy_structpred.doc.joining import join_docs
    from spacy_structpred.pipeline.bundled import load
    from spacy_structpred.pipeline.live.stream import Stream
    from spacy_structpred.tasks.custom.perceptron import Perceptron
    from spacy_structpred.tasks.custom.task import Task

__version__ = "0.1.0"
__all__ = ["Arc", "Perceptron", "Stream", "Task", "join_docs", "load"]

# In a clone, Python finds these sources first, also if `pip install .` compiled a copy elsewhere.
if not find_spec(f"{__name__}._cython_shared"):
    __path__ = extend_path(__path__, __name__)[1:2] or __path__

import_module("spacy_structpred.storage.pickles").add_former_homes()

_HOMES = {
    "Arc": "doc.extensions.parsing",
    "Perceptron": "tasks.custom.perceptron",
    "Stream": "pipeline.live.stream",
    "Task": "tasks.custom.task",
    "join_docs": "doc.joining",
    "load": "pipeline.bundled",
    "unpickle": "storage.pickles",  # Every pickle names it, so it stays here.
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
