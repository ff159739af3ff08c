import numpy as np

from spacy_structpred.tasks.coref.mentions.description import Mentions

def misfits(mentions: Mentions, clusters: np.ndarray) -> np.ndarray: ...
