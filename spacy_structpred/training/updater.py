"""Let spaCy's training loop run on DocPairs, and without the copies that `Language.update` makes.

A batch is the whole corpus, so Examples and their copies would double the memory that it takes.
"""

from collections.abc import Collection, Sequence
from typing import Any

from spacy.language import Language

from spacy_structpred.doc.pairs import DocPair
from spacy_structpred.pipeline.component import PerceptronPipe


class Updater:
    """As much of a pipeline as the loop uses."""

    def __init__(self, nlp: Language) -> None:
        self.pipeline, self.use_params = nlp.pipeline, nlp.use_params

    @staticmethod
    def can_train(nlp: Language, training: dict[str, Any]) -> bool:
        """Other components need Examples, annotating needs copies, and a callback needs `nlp`."""
        trained = (pipe for name, pipe in nlp.pipeline if name not in training["frozen_components"])
        are_ours = all(isinstance(pipe, PerceptronPipe) for pipe in trained)
        return are_ours and not (training["annotating_components"] or training["before_update"])

    def update(
        self,
        batch: Sequence[DocPair],
        *,
        losses: dict[str, float],
        exclude: Collection[str],
        **unused: Any,
    ) -> None:
        for name, component in self.pipeline:
            if name not in exclude and isinstance(component, PerceptronPipe):
                component.learn_from(batch, losses)
