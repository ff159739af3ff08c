from collections.abc import Callable, Sequence

import numpy as np

class RowCache:
    def __init__(self, n_columns: int) -> None: ...
    def lookup(self, keys: np.ndarray, compute: Callable[..., Sequence[int]]) -> np.ndarray: ...
