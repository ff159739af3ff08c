"""A component's model, with the private models that are saved beside it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from spacy_structpred.context.model import ContextModel
from spacy_structpred.model import Model
from spacy_structpred.settings import Settings
from spacy_structpred.storage.bundle import (
    DEFAULT,
    TAGS,
    TREES,
    Bundle,
    bundle_with,
    language_of_edition,
)
from spacy_structpred.storage.model_file import ModelFile, ModelFileError, read_model, read_values
from spacy_structpred.storage.shared_models import SHARED, SharedModels
from spacy_structpred.tasks.parsing.model import Parser
from spacy_structpred.tasks.settings.parsing import SegparserSettings
from spacy_structpred.tasks.settings.tagging import TaggerSettings
from spacy_structpred.tasks.tagging.model import Tagger
from spacy_structpred.tasks.word_model import WordModel

_LAYERS: dict[str, tuple[Any, Settings]] = {
    TAGS: (Tagger, TaggerSettings()),
    TREES: (Parser, SegparserSettings()),
}
# Beside the layers, the role of a shared model that is the component's own. That of a context
# model is its checksum.
_OWN = "own"
_UNTRAINED = "untrained"
_IGNORED = "ignored_settings"
_FILES = "files"
_REVISION = "revision"
# Of the rules around the weights. A saved component keeps its own, and so keeps its results.
# From 1 on: captions that are nearly all in capitals are read as lower case, the punctuator mends
# half-cased sentences and knows the Turkish i, no name has an address in it, "'s" may be "has",
# an acronym such as "IT" is no pronoun, and "Speaker 1" is not "Speaker 2".
# From 2 on: the parser and the context model tell the punctuator where a text has lost its marks,
# only a sure hint keeps a name in lower case, no mention cuts a name, no ship is "I" or "you", and
# a German noun gets a capital after its hyphen.
# From 3 on: a narrator is one character, and more forms of a name are grouped.
REVISION = 3


class Private(NamedTuple):
    """A model that a component runs to get its input, without writing to the Doc."""

    model: Any
    settings: Settings


@dataclass
class StoredModel:
    """What is saved is a file of the component's own, and models that others may share.

    Those are its private models, its own if that is bundled, and the context models of all of
    them. They are copied, so that no upgrade changes a saved pipeline.
    """

    model: Any = None
    private: dict[str, Private] = field(default_factory=dict)
    # Those that the model cannot honour, and that a release of format 1 saved it with.
    ignored_settings: list[str] = field(default_factory=list)
    # What was read from the files that settings name, by the setting's value.
    files: dict[str, Any] = field(default_factory=dict)
    revision: int = REVISION
    vocab_lang: str = ""  # Not saved.

    @property
    def lang(self) -> str:
        """Bundled weights keep their own in a pipeline for any other."""
        edition = self.model and self.model.edition
        return language_of_edition(edition) if edition else self.vocab_lang

    def private_model(self, layer: str) -> Private:
        """The one that was saved, or else that of the language's bundle."""
        if layer in self.private:
            return self.private[layer]
        if not (bundle := bundle_with(self.lang, layer)):
            raise ValueError(
                f"A private {layer} is needed, but none was saved, and the language {self.lang!r} "
                "has no bundled one. Install its weights, or set upstream to 'doc'."
            )
        model_class, defaults = _LAYERS[layer]
        return Private(bundled_model(bundle, layer, model_class), defaults)

    def mark_as_part_of(self, bundle: Bundle) -> None:
        """Any saved pipeline may be a bundle, and its files need not know that."""
        self.revision = REVISION  # A bundle gives only the weights.
        if self.model and not self.model.edition and bundle != DEFAULT and bundle.has_syntax:
            self.model = self.model.trainable()
            self.model.edition = bundle.edition

    def to_bytes(self, layers: Sequence[str], folder: SharedModels | None = None) -> bytes:
        """The shared models go into `folder`, or without one into the result."""
        file, shared = self._split(layers)
        for role, model in shared.items():
            if folder:
                file.values.setdefault(SHARED, {})[role] = folder.add(model.to_bytes())
            else:
                file.arrays[role] = np.frombuffer(model.to_bytes(), np.uint8)
        return file.to_bytes()

    @classmethod
    def from_bytes(
        cls, data: bytes, origin: str, model_class: type[Model], folder: SharedModels | None = None
    ) -> "StoredModel":
        def find(file: ModelFile, role: str, its_class: Any) -> Any:
            if role in file.arrays:
                return its_class.from_bytes(file.array(role, np.uint8).tobytes(), f"its {role}")
            checksum = role if its_class is ContextModel else file.value(SHARED, dict, {}).get(role)
            if checksum is None:
                return None
            if folder is None:
                raise ValueError("it is a part of a saved pipeline, so load it with from_disk")
            return its_class.from_bytes(*folder.read(checksum))

        return cls._join(data, origin, model_class, find)

    def to_state(self, layers: Sequence[str]) -> tuple[bytes, dict[str, Any]]:
        """For pickle, which itself stores a model once however many refer to it."""
        file, shared = self._split(layers)
        return file.to_bytes(), shared

    @classmethod
    def from_state(
        cls, state: tuple[bytes, dict[str, Any]], origin: str, model_class: type[Model]
    ) -> "StoredModel":
        data, shared = state
        return cls._join(data, origin, model_class, lambda file, role, _: shared.get(role))

    def _split(self, layers: Sequence[str]) -> tuple[ModelFile, dict[str, Any]]:
        if self.model is None:
            return ModelFile(_UNTRAINED), {}
        if self.model.edition:
            file, shared = ModelFile(self.model.kind), {_OWN: self.model}
        else:
            file, shared = self.model.save(), {}
        if self.ignored_settings:
            file.values[_IGNORED] = self.ignored_settings
        if self.files:
            file.values[_FILES] = self.files
        if self.revision:
            file.values[_REVISION] = self.revision
        for layer in layers:
            shared[layer], settings = self.private_model(layer)
            file.values[layer] = settings.of_decoding()
        models = [model for model in (self.model, *shared.values()) if isinstance(model, WordModel)]
        return file, shared | {m.context.checksum: m.context for m in models if m.context}

    @classmethod
    def _join(
        cls,
        data: bytes,
        origin: str,
        model_class: type[Model],
        find: Callable[[ModelFile, str, Any], Any],
    ) -> "StoredModel":
        def load(file: ModelFile) -> "StoredModel":
            private = {
                layer: Private(model, _decoding(defaults, file.value(layer, dict)))
                for layer, (its_class, defaults) in _LAYERS.items()
                if (model := find(file, layer, its_class))
            }
            own = find(file, _OWN, model_class) or model_class.load(file)
            for model in (own, *(each.model for each in private.values())):
                if isinstance(model, WordModel):
                    model.find_context(lambda checksum: find(file, checksum, ContextModel))
            ignored = file.strings(_IGNORED) if _IGNORED in file.values else []
            files = file.value(_FILES, dict, {})
            return cls(own, private, ignored, files, _revision_of(file))

        return read_model(data, origin, {model_class.kind: load, _UNTRAINED: lambda file: cls()})


@cache
def bundled_model(bundle: Bundle, factory: str, model_class: Any) -> Any:
    path, folder = bundle.model_path(factory), SharedModels(bundle.folder)
    stored = StoredModel.from_bytes(path.read_bytes(), str(path), model_class, folder)
    stored.mark_as_part_of(bundle)
    return stored.model


def bundled_values(bundle: Bundle, factory: str) -> ModelFile:
    """Such as the labels, which are read much sooner than the weights."""
    file = read_values(bundle.model_path(factory))
    own = file.value(SHARED, dict, {}).get(_OWN)
    return read_values(SharedModels(bundle.folder).path_of(own)) if own else file


def _revision_of(file: ModelFile) -> int:
    revision = file.value(_REVISION, int, 0)
    if not 0 <= revision <= REVISION:
        raise ModelFileError(f"it needs the rules of revision {revision}, so upgrade the package")
    return revision


def _decoding(defaults: Settings, values: dict[str, Any]) -> Settings:
    """Format 1 has the settings of training too."""
    names = defaults.of_decoding().keys()
    return replace(defaults, **{name: values[name] for name in names & values.keys()})
