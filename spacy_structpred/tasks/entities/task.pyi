import numpy as np

from spacy_structpred.features import Templates
from spacy_structpred.task import Task
from spacy_structpred.tasks.entities.reader import EntityReader
from spacy_structpred.weights import Weights

MAX_TYPES: int

class EntityTask(Task):
    moves: np.ndarray
    def __init__(
        self,
        reader: EntityReader,
        starts: np.ndarray,
        presets: np.ndarray,
        n_types: int,
        templates: Templates,
        weights: Weights,
        entity_bias: float = 0,
        gold: np.ndarray | None = None,
        sure_lead: int = 0,
    ) -> None: ...
