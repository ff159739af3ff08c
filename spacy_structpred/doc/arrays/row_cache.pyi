from collections.abc import Callable

import numpy as np

class RowCache:
    def __init__(self, n_columns: int) -> None: ...
    def lookup(self, keys: np.ndarray, compute: Callable[..., list[int]]) -> np.ndarray: ...
