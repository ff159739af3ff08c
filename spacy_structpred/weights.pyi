import numpy as np

MAX_ROW_WIDTH: int

def table_size(bits: int) -> int: ...

class Weights:
    bits: int
    avx2: bool
    table: np.ndarray

class AveragedWeights(Weights):
    scale: float
    def __init__(self, bits: int, table: np.ndarray, scale: float) -> None: ...

class TrainingWeights(Weights):
    def __init__(self, bits: int, start: AveragedWeights | None = None) -> None: ...
    def averaged(self) -> AveragedWeights: ...

class Delta: ...
