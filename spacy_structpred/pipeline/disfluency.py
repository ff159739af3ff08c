"""The `perceptron_disfluency` component."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from spacy.tokens import Doc

from spacy_structpred.doc.arrays.disfluencies import (
    read_disfluent,
    speech_of,
    write_omissions,
)
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.extensions.disfluent import register_disfluency_extension
from spacy_structpred.doc.pairs import AnyExample
from spacy_structpred.pipeline.component import PerceptronPipe
from spacy_structpred.pipeline.gold_cache import document_of
from spacy_structpred.pipeline.inputs import Inputs
from spacy_structpred.tasks.disfluency.model import Detector, DisfluencyGold, Omission, SpokenText
from spacy_structpred.tasks.settings.disfluency import DisfluencySettings

_NOTHING_MARKED = "no word in the data is marked as disfluent."


class PerceptronDisfluency(PerceptronPipe[Detector, DisfluencySettings]):
    """Sets `token._.is_disfluent`, and so what `readable` leaves out."""

    factory_name = bundled_name = "perceptron_disfluency"
    model_class = Detector
    learns_from_predicted = False
    serves_others = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        register_disfluency_extension()

    def plan(self, inputs: Inputs) -> Callable[[], tuple[DocWords, list[Omission]]]:
        detector, words = self.task_model, inputs.words
        speech, hints = speech_of(words), inputs.hints(detector)
        return lambda: (words, detector.predict(replace(speech, hints=hints()), self.settings))

    def annotate(self, doc: Doc, result: tuple[DocWords, list[Omission]]) -> None:
        write_omissions(*result)

    def learns_from(self, example: AnyExample) -> bool:
        return any(token.is_alpha for token in example.reference)

    def read_gold(self, example: AnyExample) -> DisfluencyGold:
        words = self.training_inputs(example.reference).words
        return DisfluencyGold(document_of(words.doc), speech_of(words), read_disfluent(words))

    def missing_from(self, golds: Iterable[Doc]) -> str | None:
        is_marked = any(read_disfluent(DocWords(doc)).any() for doc in golds)
        return None if is_marked else _NOTHING_MARKED

    def check_texts(self, texts: Sequence[SpokenText]) -> None:
        if not any(text.is_disfluent.any() for text in texts):
            raise ValueError(f"'{self.name}' cannot be trained: {_NOTHING_MARKED}")
