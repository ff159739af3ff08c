import numpy as np

N_SORTS: int

class Constraints:
    def __init__(self, clashes: np.ndarray, are_names_exclusive: bool) -> None: ...
