import numpy as np

from spacy_structpred.tasks.coref.links.guide import Guide
from spacy_structpred.tasks.coref.mentions.description import Mentions

class Candidates:
    def __init__(
        self,
        mentions: Mentions,
        kept: np.ndarray,
        window: int,
        n_matches: int,
        guide: Guide | None = None,
        has_contrasts: bool = True,
    ) -> None: ...
    def __len__(self) -> int: ...
