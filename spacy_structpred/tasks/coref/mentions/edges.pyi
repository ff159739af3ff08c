import numpy as np

from spacy_structpred.features import Templates
from spacy_structpred.tasks.coref.mentions.tree import Tree
from spacy_structpred.weights import Weights

EDGE_COLUMNS: tuple[str, ...]

class Edges:
    heads: np.ndarray
    atoms: np.ndarray
    bounds: np.ndarray
    positions: np.ndarray
    def __init__(self, tree: Tree, keeps_names: bool = False) -> None: ...

def best_spans(
    tree: Tree, keeps_names: bool, templates: Templates, weights: Weights
) -> np.ndarray: ...
def sort_spans(spans: np.ndarray) -> int: ...
