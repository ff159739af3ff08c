import numpy as np

ATOMS: dict[str, int]

class EntityReader:
    def __init__(self, spelling: np.ndarray, hints: np.ndarray | None) -> None: ...
    def __len__(self) -> int: ...
