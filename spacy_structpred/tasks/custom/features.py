"""The features of a user's Task: its own, those of templates over its atoms, or both."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from spacy_structpred.storage.model_file import ModelFile
from spacy_structpred.tasks.custom.task import Feature, Task
from spacy_structpred.templates import Template, parse_templates, template_names

_BIAS = {"bias": 0}


class TaskFeatures:
    """`features` take the place of the task's own, and `extra_features` are added."""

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
