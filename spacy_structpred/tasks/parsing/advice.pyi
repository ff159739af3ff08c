import numpy as np

class Advice:
    def __init__(self, hints: np.ndarray, n_words: int) -> None: ...
