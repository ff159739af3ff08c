from spacy_structpred.features import Templates
from spacy_structpred.weights import Weights

class CellScorer:
    def __init__(
        self, templates: Templates, weights: Weights, first: int, end: int, n_fixed: int = 0
    ) -> None: ...
