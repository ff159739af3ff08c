from enum import IntEnum

import numpy as np

from spacy_structpred.features import Templates
from spacy_structpred.tasks.coref.mentions.tree import Tree
from spacy_structpred.weights import Weights

MENTION_COLUMNS: tuple[str, ...]

class Referent(IntEnum):
    MALE = 1
    FEMALE = 2
    SOMEONE = 4
    THING = 8
    PEOPLE = 16
    THINGS = 32
    PERSON = 7
    GROUP = 24
    SEVERAL = 48
    ANYTHING = 63

class Mentions:
    def __init__(self, tree: Tree, spans: np.ndarray, usages: np.ndarray) -> None: ...
    def __len__(self) -> int: ...
    def atoms(self) -> np.ndarray: ...
    def ratings(self, templates: Templates, weights: Weights) -> np.ndarray: ...
