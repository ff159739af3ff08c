import numpy as np

from spacy_structpred.tasks.coref.mentions.tree import Tree

MENTION_COLUMNS: tuple[str, ...]

class Mentions:
    def __init__(self, tree: Tree, spans: np.ndarray, usages: np.ndarray) -> None: ...
    def __len__(self) -> int: ...
    def atoms(self) -> np.ndarray: ...
