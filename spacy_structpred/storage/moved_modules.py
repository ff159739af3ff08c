"""Keep old import paths working, because pickles and programs name them."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, spec_from_loader
from types import ModuleType

_PACKAGE = "spacy_structpred."

# A package stands for each of its modules that has no row of its own.
MOVED = {
    "annotation": "doc",
    "annotation.doc_keys": "doc.keys",
    "annotation.extensions": "doc.extensions.registration",
    "annotation.times": "doc.extensions.times",
    "atomic": "storage.atomic",
    "bundle": "storage.bundle",
    "coref": "tasks.coref",
    "coref.metrics": "scoring.coref_metrics",
    "coref.settings": "tasks.settings.coref",
    "custom": "tasks.custom",
    "errors": "storage.errors",
    "model_file": "storage.model_file",
    "parsing": "tasks.parsing",
    "parsing.settings": "tasks.settings.parsing",
    "pipeline.alignment": "doc.arrays.alignment",
    "pipeline.coref_extensions": "doc.extensions.coref",
    "pipeline.coref_scorer": "scoring.coref_scorer",
    "pipeline.doc_discourse": "doc.arrays.discourse",
    "pipeline.doc_words": "doc.arrays.words",
    "pipeline.noun_chunks": "doc.extensions.noun_chunks",
    "pipeline.parse_writer": "doc.arrays.parse_writer",
    "pipeline.parser_extensions": "doc.extensions.parsing",
    "pipeline.presets": "doc.presets",
    "pipeline.scorers": "scoring.scorers",
    "resolving": "doc.extensions",
    "resolving.english": "english.pronouns",
    "resolving.text": "doc.extensions.resolved_text",
    "tagging": "tasks.tagging",
    "tagging.settings": "tasks.settings.tagging",
    "training.score_names": "scoring.score_names",
    "training.significance": "scoring.significance",
}


class MovedModules:
    """A finder and loader for `sys.meta_path`, which answers an old name with the new module."""

    @classmethod
    def find_spec(
        cls, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        new_name = _new_name(name)
        spec = find_spec(new_name) if new_name else None
        if spec is None:
            return None
        is_package = spec.submodule_search_locations is not None
        return spec_from_loader(name, cls(), is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's default will do."""

    def exec_module(self, module: ModuleType) -> None:
        # An old package stays empty, or importing its modules would set names on the new one.
        if not hasattr(module, "__path__"):
            sys.modules[module.__name__] = import_module(_new_name(module.__name__))


def _new_name(name: str) -> str:
    """Empty for a module that has not moved."""
    if not name.startswith(_PACKAGE):
        return ""
    old = name.removeprefix(_PACKAGE)
    package, _, module = old.rpartition(".")
    if old in MOVED:
        return _PACKAGE + MOVED[old]
    return f"{_PACKAGE}{MOVED[package]}.{module}" if package in MOVED else ""
