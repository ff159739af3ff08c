from collections.abc import Sequence

import numpy as np

MAX_WIDTH: int
STEPS_IN_ONE: int

class Embedding:
    width: int
    def __init__(self, known: Sequence[np.ndarray], vectors: np.ndarray) -> None: ...
