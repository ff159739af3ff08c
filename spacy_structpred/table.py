"""A weight table through its life: empty, learning, averaged, saved, learning again."""

from typing import NamedTuple

import numpy as np

from spacy_structpred.features import Templates
from spacy_structpred.storage.model_file import ModelFile
from spacy_structpred.weights import AveragedWeights, TrainingWeights, Weights


class Table:
    """Only training sees the raw weights. Prediction and saving get their average."""

    def __init__(self, bits: int, averaged: AveragedWeights | None = None) -> None:
        self.bits = bits
        self._averaged = averaged
        self._training: TrainingWeights | None = None

    def for_training(self) -> TrainingWeights:
        if self._training is None:
            self._training = TrainingWeights(self.bits, self._averaged)
        self._averaged = None
        return self._training

    def for_prediction(self) -> AveragedWeights:
        if self._averaged is None:
            self._averaged = (self._training or TrainingWeights(self.bits)).averaged()
        return self._averaged

    def save(self, file: ModelFile, name: str) -> None:
        weights = self.for_prediction()
        file.values.update({f"{name}.bits": weights.bits, f"{name}.scale": weights.scale})
        file.arrays[name] = weights.table

    @classmethod
    def load(cls, file: ModelFile, name: str) -> "Table":
        bits, scale = file.value(f"{name}.bits", int), file.value(f"{name}.scale", float)
        return cls(bits, AveragedWeights(bits, file.array(name, np.int8), scale))


class Classifier(NamedTuple):
    """Templates and the table that was trained for them, which are useless apart."""

    templates: Templates
    table: Table

    def for_training(self) -> tuple[Templates, Weights]:
        """Both as every task takes them."""
        return self.templates, self.table.for_training()

    def for_prediction(self) -> tuple[Templates, Weights]:
        return self.templates, self.table.for_prediction()
