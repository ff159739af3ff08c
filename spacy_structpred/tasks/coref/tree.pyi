import numpy as np

from spacy_structpred.tasks.coref.discourse import Discourse

class Tree:
    def __init__(self, discourse: Discourse) -> None: ...
    def heads_of_spans(self, spans: np.ndarray) -> np.ndarray: ...
