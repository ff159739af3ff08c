"""Train, run and save a model for a user's Task."""

import random
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from spacy_structpred.model import beam_for
from spacy_structpred.settings import Settings
from spacy_structpred.storage.atomic import write_bytes
from spacy_structpred.storage.model_file import ModelFile, read_model
from spacy_structpred.storage.pickles import by_name
from spacy_structpred.table import Table
from spacy_structpred.tasks.custom.adapter import Adapter
from spacy_structpred.tasks.custom.task import Feature, Task
from spacy_structpred.templates import Template, parse_templates, template_names
from spacy_structpred.trainer import Trainer

_KIND = "custom task"

_BIAS = {"bias": 0}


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


class TaskFeatures:
    """A Task's own features, those of templates over its atoms, or both.

    `features` take the place of its own, and `extra_features` are added.
    """

    def __init__(
        self, task: Task, features: list[str] | None, extra_features: list[str] | None
    ) -> None:
        self._task = task
        self.lines = {"features": features, "extra_features": extra_features or None}
        self._templates: list[Template] = []
        if features is not None or extra_features:
            self._templates = parse_templates([*(features or []), *(extra_features or [])])
        atoms = {atom for template in self._templates for atom in template.atoms}
        if atoms - _BIAS.keys() and type(task).atoms is Task.atoms:
            raise ValueError(
                f"features and extra_features are templates of atoms, and {type(task).__name__} "
                "has none but bias. Give it an `atoms` method."
            )

    def __call__(self, state: Any, move: Any) -> Iterable[Feature]:
        own = self._task.features(state, move) if self.lines["features"] is None else ()
        return chain(own, self._of_templates(state, move)) if self._templates else own

    def _of_templates(self, state: Any, move: Any) -> Iterator[Feature]:
        values: dict[str, Any] = {**_BIAS, **self._task.atoms(state)}
        for template in self._templates:
            template.check_atoms(values)
            yield str(template), move, *(values[atom] for atom in template.atoms)

    def differences(self, other: "TaskFeatures") -> list[str]:
        """The settings that are given here, and that `other` does not have as they are given."""
        return [
            name
            for name, lines in self.lines.items()
            if lines is not None and _names(lines) != _names(other.lines[name])
        ]

    def save(self, file: ModelFile) -> None:
        file.values.update({name: lines for name, lines in self.lines.items() if lines is not None})

    @classmethod
    def load(cls, task: Task, file: ModelFile) -> "TaskFeatures":
        names = ("features", "extra_features")
        return cls(task, *(file.strings(name) if name in file.values else None for name in names))


def _names(lines: list[str] | None) -> set[str] | None:
    return None if lines is None else template_names(lines) if lines else set()
