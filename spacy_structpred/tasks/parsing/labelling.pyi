import numpy as np

from spacy_structpred.features import Templates
from spacy_structpred.task import Task
from spacy_structpred.tasks.parsing.tokens import Tokens
from spacy_structpred.weights import Weights

ATOMS: dict[str, int]

class LabelTask(Task):
    labels: np.ndarray
    def __init__(
        self,
        tokens: Tokens,
        heads: np.ndarray,
        n_labels: int,
        templates: Templates,
        weights: Weights,
        gold: np.ndarray | None = None,
        hinted_labels: np.ndarray | None = None,
        sure_lead: int = 0,
    ) -> None: ...
    def follow_focus(self) -> None: ...
