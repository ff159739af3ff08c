import numpy as np

from spacy_structpred.tasks.coref.mentions import Mentions

class Candidates:
    def __init__(
        self, mentions: Mentions, kept: np.ndarray, window: int, n_matches: int
    ) -> None: ...
    def __len__(self) -> int: ...
