import numpy as np

from spacy_structpred.features import Templates
from spacy_structpred.task import Task
from spacy_structpred.tasks.tagging.tagset import TagSet
from spacy_structpred.text.lexicon import Lexicon
from spacy_structpred.weights import Weights

TAG_ATOMS: tuple[str, ...]
ATOMS: dict[str, int]

class TagTask(Task):
    tags: np.ndarray
    def __init__(
        self,
        spelling: np.ndarray,
        tagset: TagSet,
        lexicon: Lexicon,
        open_tags: np.ndarray,
        dictionary_min_count: int,
        templates: Templates,
        weights: Weights,
        gold: np.ndarray | None = None,
        hints: np.ndarray | None = None,
        tag_classes: np.ndarray | None = None,
        sure_lead: int = 0,
    ) -> None: ...
    def focus(self, piece: slice) -> None: ...
