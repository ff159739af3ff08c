"""A context model that is ready to run. A process has one of each, whoever loads it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from spacy_structpred.context.weights import KIND, ContextWeights
from spacy_structpred.storage.model_file import checksum_of, read_model, verify
from spacy_structpred.storage.pickles import by_name

_LOADED: WeakValueDictionary[str, "ContextModel"] = WeakValueDictionary()


class ContextModel:
    """It never changes, so it keeps the bytes of its file, and is saved as those."""

    def __init__(self, weights: ContextWeights, data: bytes) -> None:
        self.language, self.labels = weights.language, weights.labels
        self.checksum, self._data = checksum_of(data), data
        self.network = weights.network()

    def read(
        self, spelling: np.ndarray, gaps: np.ndarray, texts: Sequence[slice] | None = None
    ) -> np.ndarray:
        """The HINT of each word, from its row of SPELLING_COLUMNS and the Gap before it.

        `texts` divides the words into texts that have nothing to do with each other.
        """
        return self.network.read(spelling, gaps, texts)

    def to_bytes(self) -> bytes:
        return self._data

    @classmethod
    def from_bytes(cls, data: bytes, origin: str = "The context model") -> "ContextModel":
        if model := _LOADED.get(checksum_of(data)):
            verify(data, origin)
            return model
        model = read_model(data, origin, {KIND: lambda file: cls(ContextWeights.load(file), data)})
        return _LOADED.setdefault(model.checksum, model)

    @classmethod
    def from_disk(cls, path: Path | str) -> "ContextModel":
        return cls.from_bytes(Path(path).read_bytes(), str(path))

    def __reduce__(self) -> tuple[Any, ...]:
        return by_name(self.from_bytes), (self._data,)
