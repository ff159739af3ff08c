"""What a resolver is given beside its rules, and does not learn from its own training data."""

from dataclasses import dataclass

import numpy as np

from spacy_structpred.storage.model_file import ModelFile
from spacy_structpred.tasks.coref.mentions.affinities import Affinities
from spacy_structpred.tasks.coref.speakers.model import Attributor

_ATTRIBUTOR = "attributor"


@dataclass(frozen=True)
class Aids:
    """Models of earlier releases have none, and only the attributor serves any language."""

    affinities: Affinities | None = None
    attributor: Attributor | None = None

    def save(self, file: ModelFile) -> None:
        if self.affinities:
            self.affinities.save(file)
        if self.attributor:
            file.arrays[_ATTRIBUTOR] = np.frombuffer(self.attributor.to_bytes(), np.uint8)

    @classmethod
    def load(cls, file: ModelFile) -> "Aids":
        attributor = None
        if _ATTRIBUTOR in file.arrays:
            data = file.array(_ATTRIBUTOR, np.uint8).tobytes()
            attributor = Attributor.from_bytes(data, "its attributor")
        return cls(Affinities.load(file), attributor)
