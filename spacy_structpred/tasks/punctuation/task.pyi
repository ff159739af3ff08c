import numpy as np

from spacy_structpred.features import Templates
from spacy_structpred.task import Task
from spacy_structpred.tasks.punctuation.passage import Choices, Passage
from spacy_structpred.weights import Weights

class PunctuationTask(Task):
    marks: np.ndarray
    cases: np.ndarray
    def __init__(
        self,
        passage: Passage,
        usage: np.ndarray,
        templates: Templates,
        weights: Weights,
        biases: tuple[float, float] = ...,
        gold: Choices | None = None,
    ) -> None: ...
