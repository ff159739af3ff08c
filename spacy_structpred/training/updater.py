"""Let spaCy's training loop run on what the components have read, so that the Docs can go.

A batch is the whole corpus. Its Docs, and the copies that `Language.update` makes of them,
would take several times the memory of all the rest.
"""

from collections.abc import Sequence, Sized
from dataclasses import dataclass
from typing import Any

from spacy.language import Language

from spacy_structpred.doc.pairs import DocPair
from spacy_structpred.pipeline.component import PerceptronPipe


@dataclass(frozen=True)
class Lesson:
    """What is left of a document. The loop and its batchers ask only for its length."""

    golds: dict[str, Any]  # By component
    predicted: Sized

    def __len__(self) -> int:
        return len(self.predicted)


class Updater:
    """As much of a pipeline as the loop uses."""

    def __init__(self, nlp: Language, training: dict[str, Any]) -> None:
        self.pipeline, self.use_params = nlp.pipeline, nlp.use_params
        frozen = training["frozen_components"]
        self._trained: dict[str, Any] = {n: pipe for n, pipe in nlp.pipeline if n not in frozen}
        # Other components and annotating ones need the Docs, and a callback needs `nlp` itself.
        are_ours = all(isinstance(pipe, PerceptronPipe) for pipe in self._trained.values())
        self.suffices = are_ours and not (
            training["annotating_components"] or training["before_update"]
        )

    def lesson(self, pair: DocPair) -> Lesson:
        learners = {name: pipe for name, pipe in self._trained.items() if pipe.learns_from(pair)}
        golds = {name: component.gold_of(pair) for name, component in learners.items()}
        return Lesson(golds, range(len(pair.predicted)))

    def update(self, batch: Sequence[Lesson], *, losses: dict[str, float], **unused: Any) -> None:
        for name, component in self._trained.items():
            report = component.learn(
                [lesson.golds[name] for lesson in batch if name in lesson.golds]
            )
            losses[name] = losses.get(name, 0.0) + report["loss"]
