import numpy as np

from spacy_structpred.features import Templates
from spacy_structpred.task import Task
from spacy_structpred.tasks.parsing.oracle import Oracle
from spacy_structpred.tasks.parsing.transitions import TransitionSystem
from spacy_structpred.weights import Weights

class ParseTask(Task):
    heads: np.ndarray
    labels: np.ndarray
    starts: np.ndarray
    n_swaps: int
    def __init__(
        self,
        system: TransitionSystem,
        templates: Templates,
        weights: Weights,
        gold: Oracle | None = None,
        label_templates: Templates | None = None,
        n_labels: int = 0,
        boundary_bias: float = 0,
        trust: tuple[float, float] = (0, 0),
        pause_scores: np.ndarray | None = None,
        sure_lead: int = 0,
    ) -> None: ...
    def focus(self, piece: slice) -> None: ...
