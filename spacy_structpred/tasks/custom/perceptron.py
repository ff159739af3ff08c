"""Train, run and save a model for a user's Task."""

import random
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spacy_structpred.model import beam_for
from spacy_structpred.settings import Settings
from spacy_structpred.storage.atomic import write_bytes
from spacy_structpred.storage.model_file import ModelFile, read_model
from spacy_structpred.storage.pickles import by_name
from spacy_structpred.table import Table
from spacy_structpred.tasks.custom.adapter import Adapter
from spacy_structpred.tasks.custom.features import TaskFeatures
from spacy_structpred.tasks.custom.task import Task
from spacy_structpred.trainer import Trainer

_KIND = "custom task"


class Perceptron:
    """A structured perceptron. `settings` are those that all the components share."""

    def __init__(self, task: Task, *, seed: int = 0, **settings: Any) -> None:
        self.task = task
        self.settings = Settings(**settings)
        self._table = Table(self.settings.table_bits)
        self._features = TaskFeatures(task, self.settings.features, self.settings.extra_features)
        self._rng = random.Random(seed)

    def train(
        self, examples: Iterable[tuple[Any, Any]], epochs: int = 10
    ) -> list[dict[str, float]]:
        """Learn from pairs of input and gold. Return each epoch's diagnostics."""
        examples = list(examples)
        history = []
        for _ in range(epochs):
            self._rng.shuffle(examples)
            trainer = Trainer(self.settings, self._rng.getrandbits(64))
            weights = self._table.for_training()
            for x, gold in examples:
                trainer.learn(Adapter(self.task, weights, x, gold, self._features))
            history.append(trainer.report().diagnostics())
        return history

    def predict(self, x: Any) -> Any:
        adapter = self._adapter(x)
        beam_for(adapter, self.settings).decode()
        return adapter.result

    def n_best(self, x: Any) -> list[tuple[float, Any]]:
        """The score and the output of every path that the beam finished, best first."""
        adapter = self._adapter(x)
        scores = beam_for(adapter, self.settings).ranked_outputs()
        return [(score, adapter.result) for score in scores]

    def _adapter(self, x: Any) -> Adapter:
        return Adapter(self.task, self._table.for_prediction(), x, None, self._features)

    def to_bytes(self) -> bytes:
        file = ModelFile(_KIND)
        self._table.save(file, "weights")
        self._features.save(file)
        return file.to_bytes()

    def from_bytes(self, data: bytes, origin: str = "The model") -> "Perceptron":
        def load(file: ModelFile) -> tuple[Table, TaskFeatures]:
            return Table.load(file, "weights"), TaskFeatures.load(self.task, file)

        table, features = read_model(data, origin, {_KIND: load})
        wanted = TaskFeatures(self.task, self.settings.features, self.settings.extra_features)
        if names := wanted.differences(features):
            raise ValueError(f"{origin} was not trained with these {' and '.join(names)}.")
        self._table, self._features = table, features
        return self

    def to_disk(self, path: Path | str) -> None:
        write_bytes(Path(path), self.to_bytes())

    def from_disk(self, path: Path | str) -> "Perceptron":
        return self.from_bytes(Path(path).read_bytes(), str(path))

    def __reduce__(self) -> tuple[Any, ...]:
        return by_name(type(self)), (self.task,), (self.settings, self.to_bytes())

    def __setstate__(self, state: tuple[Settings, bytes]) -> None:
        self.settings = state[0]
        self.from_bytes(state[1])
