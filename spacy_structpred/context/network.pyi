from collections.abc import Sequence

import numpy as np

from spacy_structpred.context.embedding import Embedding
from spacy_structpred.context.matrices import IntegerMatrix
from spacy_structpred.context.ranking import Ranking

class Network:
    kernel_name: str
    def __init__(
        self,
        embedding: Embedding,
        lstms: Sequence[tuple[IntegerMatrix, IntegerMatrix]],
        output: IntegerMatrix,
        ranking: Ranking,
        is_portable: bool,
    ) -> None: ...
    def read(self, spelling: np.ndarray, gaps: np.ndarray) -> np.ndarray: ...
