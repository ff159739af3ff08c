from collections.abc import Iterator

from spacy_structpred.nodes import NodePool
from spacy_structpred.task import Task

class Beam:
    n_states: int
    def __init__(
        self,
        task: Task,
        width: int,
        threshold: float | None = None,
        merges: bool = False,
        gold_only: bool = False,
        pool: NodePool | None = None,
    ) -> None: ...
    def decode(self) -> None: ...
    def ranked_outputs(self) -> Iterator[float]: ...
