"""A component's model, with what is saved beside it."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

from spacy_structpred.pipeline.upstream import Upstream, bundled_upstream
from spacy_structpred.storage import bundle
from spacy_structpred.storage.model_file import ModelFile, read_model
from spacy_structpred.text.word_classes import WordClasses

_UNTRAINED = "untrained"


@dataclass
class StoredModel:
    model: Any = None
    classes: WordClasses = field(default_factory=WordClasses)
    is_bundled: bool = False  # The bundled weights, or an untouched copy of them.
    upstream: Upstream = field(default_factory=bundled_upstream)

    def to_bytes(self, upstream_layers: tuple[str, ...] = ()) -> bytes:
        if self.model is None:
            return ModelFile(_UNTRAINED).to_bytes()
        file = self.model.save()
        file.values["bundled"] = self.is_bundled
        self.classes.save(file)
        self.upstream.save(file, upstream_layers)
        return file.to_bytes()

    @classmethod
    def from_bytes(cls, data: bytes, origin: str, model_class: Any) -> "StoredModel":
        def load(file: ModelFile) -> "StoredModel":
            model, classes = model_class.load(file), WordClasses.load(file)
            return cls(model, classes, file.value("bundled", bool), Upstream.load(file))

        return read_model(data, origin, {model_class.kind: load, _UNTRAINED: lambda file: cls()})


@cache
def bundled_model(component: str, model_class: Any) -> StoredModel:
    """One copy serves every pipeline of the process, so nothing may train it."""
    return StoredModel.from_bytes(bundle.model_bytes(component), "The bundled model", model_class)
