import numpy as np

from spacy_structpred.features import Templates
from spacy_structpred.task import Task
from spacy_structpred.tasks.coref.links.candidates import Candidates
from spacy_structpred.tasks.settings.coref import CorefSettings
from spacy_structpred.weights import Weights

ATOMS: dict[str, int]

class CorefTask(Task):
    antecedents: np.ndarray
    margins: np.ndarray
    leads: np.ndarray
    def __init__(
        self,
        candidates: Candidates,
        templates: Templates,
        weights: Weights,
        settings: CorefSettings,
        gold: np.ndarray | None = None,
        scheme: int = 0,
        reach: float = ...,
    ) -> None: ...
    def focus(self, first: int, end: int) -> None: ...
    def clusters(self) -> np.ndarray: ...
