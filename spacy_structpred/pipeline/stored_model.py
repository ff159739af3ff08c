"""A component's model, with the private models that are saved beside it."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from spacy_structpred.model import Model
from spacy_structpred.settings import Decoding
from spacy_structpred.storage import bundle
from spacy_structpred.storage.model_file import ModelFile, read_model
from spacy_structpred.storage.shared_models import SHARED, SharedModels
from spacy_structpred.tasks.parsing.model import Parser
from spacy_structpred.tasks.settings.parsing import SegparserDecoding
from spacy_structpred.tasks.settings.tagging import TaggerDecoding
from spacy_structpred.tasks.tagging.model import Tagger

# A layer of annotation is named for the bundled component that makes it.
TAGS, TREES = "perceptron_tagger", "doc_segparser"
_LAYERS: dict[str, tuple[Any, Decoding]] = {
    TAGS: (Tagger, TaggerDecoding()),
    TREES: (Parser, SegparserDecoding()),
}
# Beside the layers, the role of a shared model that is the component's own.
_OWN = "own"
_UNTRAINED = "untrained"
_IGNORED = "ignored_settings"


class Private(NamedTuple):
    """A model that a component runs to get its input, without writing to the Doc."""

    model: Any
    settings: Decoding


@dataclass
class StoredModel:
    """What is saved is a file of the component's own, and models that others may share.

    Those are its private models, and its own if that is bundled. They are copied, so that no
    upgrade changes a saved pipeline.
    """

    model: Any = None
    private: dict[str, Private] = field(default_factory=dict)
    # Those that the model cannot honour, and that a release of format 1 saved it with.
    ignored_settings: list[str] = field(default_factory=list)

    def private_model(self, layer: str) -> Private:
        """The one that was saved, or else the installed bundle's."""
        model_class, defaults = _LAYERS[layer]
        return self.private.get(layer) or Private(bundled_model(layer, model_class), defaults)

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
        def find(file: ModelFile, role: str) -> Model | None:
            its_class = model_class if role == _OWN else _LAYERS[role][0]
            if role in file.arrays:
                return its_class.from_bytes(file.array(role, np.uint8).tobytes(), f"its {role}")
            if SHARED not in file.values or role not in file.value(SHARED, dict):
                return None
            if folder is None:
                raise ValueError("it is a part of a saved pipeline, so load it with from_disk")
            return its_class.from_bytes(*folder.read(file.values[SHARED][role]))

        return cls._join(data, origin, model_class, find)

    def to_state(self, layers: Sequence[str]) -> tuple[bytes, dict[str, Model]]:
        """For pickle, which itself stores a model once however many refer to it."""
        file, shared = self._split(layers)
        return file.to_bytes(), shared

    @classmethod
    def from_state(
        cls, state: tuple[bytes, dict[str, Model]], origin: str, model_class: type[Model]
    ) -> "StoredModel":
        data, shared = state
        return cls._join(data, origin, model_class, lambda file, role: shared.get(role))

    def _split(self, layers: Sequence[str]) -> tuple[ModelFile, dict[str, Model]]:
        if self.model is None:
            return ModelFile(_UNTRAINED), {}
        if self.model.edition:
            file, shared = ModelFile(self.model.kind), {_OWN: self.model}
        else:
            file, shared = self.model.save(), {}
        if self.ignored_settings:
            file.values[_IGNORED] = self.ignored_settings
        for layer in layers:
            shared[layer], settings = self.private_model(layer)
            file.values[layer] = asdict(settings)
        return file, shared

    @classmethod
    def _join(
        cls,
        data: bytes,
        origin: str,
        model_class: type[Model],
        find: Callable[[ModelFile, str], Model | None],
    ) -> "StoredModel":
        def load(file: ModelFile) -> "StoredModel":
            private = {
                layer: Private(model, _decoding(defaults, file.value(layer, dict)))
                for layer, (_, defaults) in _LAYERS.items()
                if (model := find(file, layer))
            }
            ignored = file.strings(_IGNORED) if _IGNORED in file.values else []
            return cls(find(file, _OWN) or model_class.load(file), private, ignored)

        return read_model(data, origin, {model_class.kind: load, _UNTRAINED: lambda file: cls()})


@cache
def bundled_model(component: str, model_class: Any) -> Any:
    path = bundle.model_path(component)
    return model_class.from_bytes(path.read_bytes(), str(path))


def _decoding(defaults: Decoding, values: dict[str, Any]) -> Decoding:
    """Format 1 has the settings of training too."""
    names = {setting.name for setting in fields(defaults)}
    return replace(defaults, **{name: values[name] for name in names & values.keys()})
