"""A context model: all that its file holds, and the checks that make it safe to run."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from spacy_structpred.context.embedding import MAX_WIDTH, Embedding
from spacy_structpred.context.layout import INPUT_ATOMS, Labels
from spacy_structpred.context.matrices import BLOCK, IntegerMatrix
from spacy_structpred.context.network import Network
from spacy_structpred.context.ranking import Ranking
from spacy_structpred.storage.model_file import (
    ModelFile,
    ModelFileError,
    checksum_of,
    read_model,
    verify,
)
from spacy_structpred.storage.pickles import by_name

KIND = "context model"
N_GATES = 4
MAX_LAYERS = 8

_LOADED: WeakValueDictionary[str, "ContextModel"] = WeakValueDictionary()


@dataclass(frozen=True)
class ContextWeights:
    language: str
    labels: Labels
    known: list[np.ndarray]  # The sorted values of each of INPUT_ATOMS that have a vector.
    vectors: np.ndarray
    # Two for each layer, forwards and backwards. Each has a matrix for a word and one for a state.
    lstms: list[tuple[IntegerMatrix, IntegerMatrix]]
    output: IntegerMatrix

    @property
    def state_width(self) -> int:
        return self.output.weights.shape[1] // 2

    def network(self, kernel_name: str | None = None) -> Network:
        """By default it has the fastest kernel that this CPU can run."""
        embedding = Embedding(self.known, self.vectors)
        return Network(embedding, self.lstms, self.output, Ranking(self.labels), kernel_name)

    def save(self) -> ModelFile:
        file = ModelFile(KIND, {"language": self.language, **self.labels._asdict()})
        file.values.update(
            vector_width=self.vectors.shape[1],
            state_width=self.state_width,
            n_layers=len(self.lstms) // 2,
        )
        file.arrays.update(zip(INPUT_ATOMS, self.known), vectors=self.vectors.ravel())
        for number, (of_word, of_state) in enumerate(self.lstms):
            of_word.save(file, f"lstm{number}.word")
            of_state.save(file, f"lstm{number}.state")
        self.output.save(file, "output")
        return file

    @classmethod
    def load(cls, file: ModelFile) -> "ContextWeights":
        labels = Labels(*map(file.strings, Labels._fields))
        vector_width, width = _width(file, "vector_width"), _width(file, "state_width")
        n_layers = file.value("n_layers", int)
        if not 1 <= n_layers <= MAX_LAYERS:
            raise ModelFileError(f"it must have 1 to {MAX_LAYERS} layers")
        input_widths = 2 * [vector_width] + 2 * (n_layers - 1) * [2 * width]
        lstms = [
            (
                IntegerMatrix.load(file, f"lstm{number}.word", N_GATES * width, input_width),
                IntegerMatrix.load(file, f"lstm{number}.state", N_GATES * width, width),
            )
            for number, input_width in enumerate(input_widths)
        ]
        return cls(
            file.value("language", str),
            labels,
            [file.array(atom, np.uint32) for atom in INPUT_ATOMS],
            file.array("vectors", np.int8).reshape(-1, vector_width),
            lstms,
            IntegerMatrix.load(file, "output", labels.n_padded_outputs, 2 * width),
        )


def _width(file: ModelFile, name: str) -> int:
    width = file.value(name, int)
    if not 0 < width <= MAX_WIDTH or width % BLOCK:
        raise ModelFileError(f"its {name!r} must be a multiple of {BLOCK}, up to {MAX_WIDTH}")
    return width


class ContextModel:
    """One that is ready to run. A process has one of each, whoever loads it.

    It never changes, so it keeps the bytes of its file, and is saved as those.
    """

    def __init__(self, weights: ContextWeights, data: bytes) -> None:
        self.language, self.labels = weights.language, weights.labels
        self.checksum, self._data = checksum_of(data), data
        self.network = weights.network()

    def read(
        self,
        spelling: np.ndarray,
        gaps: np.ndarray,
        texts: Sequence[slice] | None = None,
        is_open: bool = False,
    ) -> np.ndarray:
        """The HINT of each word, from its row of SPELLING_COLUMNS and the Gap before it.

        `texts` divides the words into texts that have nothing to do with each other. A text
        that `is_open` goes on after its last word.
        """
        return self.network.read(spelling, gaps, texts, is_open)

    def weights(self) -> ContextWeights:
        return ContextWeights.load(ModelFile.from_bytes(self._data))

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
