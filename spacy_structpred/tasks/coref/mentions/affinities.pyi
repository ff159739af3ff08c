import numpy as np

from spacy_structpred.storage.model_file import ModelFile
from spacy_structpred.tasks.coref.mentions.description import Mentions

WIDTH: int
STEPS: int

class Affinities:
    keys: np.ndarray
    vectors: np.ndarray
    def __init__(self, keys: np.ndarray, vectors: np.ndarray) -> None: ...
    def describe(self, mentions: Mentions) -> None: ...
    def save(self, file: ModelFile) -> None: ...
    @staticmethod
    def load(file: ModelFile) -> Affinities | None: ...

def keys_of(atoms: np.ndarray) -> np.ndarray: ...
