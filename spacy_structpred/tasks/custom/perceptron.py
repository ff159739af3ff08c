"""Train, run and save a model for a user's Task."""

import random
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spacy_structpred.learner import Learner
from spacy_structpred.report import Report
from spacy_structpred.search import Beam
from spacy_structpred.settings import Settings
from spacy_structpred.storage.atomic import write_bytes
from spacy_structpred.storage.model_file import ModelFile, read_model
from spacy_structpred.table import Table
from spacy_structpred.tasks.custom.adapter import Adapter
from spacy_structpred.tasks.custom.task import Task

_KIND = "custom task"


class Perceptron:
    """A structured perceptron. `settings` are those that all the components share."""

    def __init__(self, task: Task, *, seed: int = 0, **settings: Any) -> None:
        self.task = task
        self.settings = Settings(**settings)
        self._table = Table(self.settings.table_bits)
        self._rng = random.Random(seed)

    def train(
        self, examples: Iterable[tuple[Any, Any]], epochs: int = 10
    ) -> list[dict[str, float]]:
        """Learn from pairs of input and gold. Return each epoch's diagnostics."""
        examples = list(examples)
        history = []
        for _ in range(epochs):
            self._rng.shuffle(examples)
            learner = Learner(self.settings, self._rng.getrandbits(64))
            weights = self._table.for_training()
            for x, gold in examples:
                learner.learn(Adapter(self.task, weights, x, gold))
            history.append(Report.of(learner).diagnostics())
        return history

    def predict(self, x: Any) -> Any:
        adapter, beam = self._search(x)
        beam.decode()
        return adapter.result

    def n_best(self, x: Any) -> list[tuple[float, Any]]:
        """The score and the output of every path that the beam finished, best first."""
        adapter, beam = self._search(x)
        return [(score, adapter.result) for score in beam.ranked_outputs()]

    def _search(self, x: Any) -> tuple[Adapter, Beam]:
        adapter, chosen = Adapter(self.task, self._table.for_prediction(), x), self.settings
        return adapter, Beam(adapter, chosen.beam_width, chosen.beam_threshold, chosen.merge_states)

    def to_bytes(self) -> bytes:
        self._table.save(file := ModelFile(_KIND), "weights")
        return file.to_bytes()

    def from_bytes(self, data: bytes, origin: str = "The model") -> "Perceptron":
        self._table = read_model(data, origin, {_KIND: lambda file: Table.load(file, "weights")})
        return self

    def to_disk(self, path: Path | str) -> None:
        write_bytes(Path(path), self.to_bytes())

    def from_disk(self, path: Path | str) -> "Perceptron":
        return self.from_bytes(Path(path).read_bytes(), str(path))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.task,), (self.settings, self.to_bytes())

    def __setstate__(self, state: tuple[Settings, bytes]) -> None:
        self.settings = state[0]
        self.from_bytes(state[1])
