import numpy as np

from spacy_structpred.features import Templates
from spacy_structpred.task import Task
from spacy_structpred.tasks.disfluency.speech import Speech
from spacy_structpred.weights import Weights

FLUENT: int
DISFLUENT: int
OPEN: int

class DisfluencyTask(Task):
    is_disfluent: np.ndarray
    def __init__(
        self,
        speech: Speech,
        since_filler: np.ndarray,
        presets: np.ndarray,
        templates: Templates,
        weights: Weights,
        bias: float = ...,
        gold: np.ndarray | None = None,
    ) -> None: ...
