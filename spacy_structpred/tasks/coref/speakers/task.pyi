import numpy as np

from spacy_structpred.features import Templates
from spacy_structpred.task import Task
from spacy_structpred.tasks.coref.speakers.options import Options
from spacy_structpred.weights import Weights

ATOMS: dict[str, int]

class SpeakerTask(Task):
    chosen: np.ndarray
    def __init__(
        self,
        options: Options,
        templates: Templates,
        weights: Weights,
        is_right: np.ndarray | None = None,
        scheme: int = 0,
    ) -> None: ...
    def focus(self, first: int, end: int) -> None: ...
