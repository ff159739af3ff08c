import numpy as np

from spacy_structpred.features import Templates
from spacy_structpred.task import Task
from spacy_structpred.weights import Weights

class ChoiceTask(Task):
    chosen: np.ndarray
    def __init__(
        self,
        atoms: np.ndarray,
        bounds: np.ndarray,
        templates: Templates,
        weights: Weights,
        is_correct: np.ndarray | None = None,
    ) -> None: ...
