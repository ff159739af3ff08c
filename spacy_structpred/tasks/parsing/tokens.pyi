import numpy as np

class Tokens:
    def __init__(
        self,
        spelling: np.ndarray,
        tags: np.ndarray,
        hints: np.ndarray | None = None,
        piece: slice | None = None,
    ) -> None: ...
    def __len__(self) -> int: ...
