from collections.abc import Callable, Iterable
from typing import Any

from spacy_structpred.task import Task
from spacy_structpred.tasks.custom import task as custom
from spacy_structpred.weights import Weights

def cell_of(feature: custom.Feature, bits: int) -> int: ...

class Adapter(Task):
    result: Any
    def __init__(
        self,
        task: custom.Task,
        weights: Weights,
        x: Any,
        gold: Any = None,
        features: Callable[[Any, Any], Iterable[custom.Feature]] | None = None,
    ) -> None: ...
