import numpy as np

from spacy_structpred.tasks.coref.knowledge import Knowledge
from spacy_structpred.tasks.coref.mentions.description import Mentions

def assign_sorts(mentions: Mentions, knowledge: Knowledge) -> None: ...
def column_of_sorts(mentions: Mentions) -> np.ndarray: ...
