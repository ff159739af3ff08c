import numpy as np

from spacy_structpred.tasks.coref.mentions.tree import Tree

EDGE_COLUMNS: tuple[str, ...]

class Edges:
    heads: np.ndarray
    atoms: np.ndarray
    bounds: np.ndarray
    positions: np.ndarray
    def __init__(self, tree: Tree, keeps_names: bool = False) -> None: ...
