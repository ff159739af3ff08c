"""A model that can have word classes and a context model."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import numpy as np

from spacy_structpred.context.hints import LARGEST_LEAD
from spacy_structpred.context.model import ContextModel
from spacy_structpred.model import GoldT, Model, SettingsT, TextT
from spacy_structpred.report import Report
from spacy_structpred.storage.model_file import ModelFile, ModelFileError
from spacy_structpred.tasks.settings import ContextSettings, WordSettings
from spacy_structpred.text.word_classes import WordClasses

WordModelT = TypeVar("WordModelT", bound="WordModel[Any, Any, Any]")


class WordModel(Model[GoldT, TextT, SettingsT]):
    """The classes are a part of the model, so they go wherever its weights go.

    Several models share a context model, so a model's file has only its checksum. Whoever loads
    the file must then call `find_context`.

    Where a hint leads the others by `sure_lead`, prediction follows it and scores no other move.
    That is safe only for weights that are known to agree with such hints, so training clears it.
    """

    def __init__(self) -> None:
        super().__init__()
        self.classes = WordClasses()
        self.sure_lead = 0  # In the steps of a hint's scores. With 0, no hint is sure.
        self._context: ContextModel | None = None
        self._missing_context = ""

    @property
    def context(self) -> ContextModel | None:
        if self._missing_context:
            raise ValueError("This model was loaded without its context model.")
        return self._context

    @context.setter
    def context(self, context: ContextModel | None) -> None:
        self._context, self._missing_context = context, ""

    def find_context(self, find_by_checksum: Callable[[str], ContextModel]) -> None:
        if self._missing_context:
            self.context = find_by_checksum(self._missing_context)

    def hints(self, spelling: np.ndarray, gaps: np.ndarray) -> np.ndarray | None:
        return self.context.read(spelling, gaps) if self.context else None

    def cannot_honour(self, settings: SettingsT) -> Iterator[str]:
        yield from super().cannot_honour(settings)
        if isinstance(settings, WordSettings) and settings.vectors and not self.classes:
            yield "vectors"
        if isinstance(settings, ContextSettings) and settings.context and not self.context:
            yield "context"

    def trainable(self: WordModelT) -> WordModelT:
        model = super().trainable()
        model.context = self.context
        return model

    def train(self, golds: Sequence[GoldT], settings: SettingsT, seed: int) -> Report:
        self.sure_lead = 0
        return super().train(golds, settings, seed)

    def save_inventory(self, file: ModelFile) -> None:
        self.classes.save(file)
        if self.sure_lead:
            file.values["sure_lead"] = self.sure_lead
        if self.context:
            file.values["context"] = self.context.checksum

    def load_inventory(self, file: ModelFile) -> None:
        self.classes = WordClasses.load(file)
        self._missing_context = file.value("context", str, "")
        self.sure_lead = file.value("sure_lead", int, 0)
        if not 0 <= self.sure_lead <= (LARGEST_LEAD if self._missing_context else 0):
            raise ModelFileError("its 'sure_lead' is out of range")

    def __reduce__(self) -> tuple[Any, ...]:
        return *super().__reduce__(), self.context

    def __setstate__(self, context: ContextModel) -> None:
        self.context = context
