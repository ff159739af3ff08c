from collections.abc import Sequence

import numpy as np

from spacy_structpred.context.embedding import Embedding
from spacy_structpred.context.matrices import IntegerMatrix
from spacy_structpred.context.ranking import Ranking

def kernel_names() -> list[str]: ...

class Network:
    kernel_name: str
    def __init__(
        self,
        embedding: Embedding,
        lstms: Sequence[tuple[IntegerMatrix, IntegerMatrix]],
        output: IntegerMatrix,
        ranking: Ranking,
        kernel_name: str | None,
    ) -> None: ...
    def read(
        self,
        spelling: np.ndarray,
        gaps: np.ndarray,
        texts: Sequence[slice] | None = None,
        is_open: bool = False,
    ) -> np.ndarray: ...
