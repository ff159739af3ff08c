import numpy as np

from spacy_structpred.tasks.coref.mentions.description import Mentions
from spacy_structpred.tasks.coref.rules.constraints import Constraints

class Candidates:
    def __init__(
        self,
        mentions: Mentions,
        kept: np.ndarray,
        window: int,
        n_matches: int,
        constraints: Constraints | None = None,
        binds_names: bool = False,
        binds_voices: bool = False,
    ) -> None: ...
    def __len__(self) -> int: ...
