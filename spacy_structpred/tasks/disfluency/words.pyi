import numpy as np

from spacy_structpred.tasks.disfluency.speech import Speech

WORD: np.dtype

def written_words(speech: Speech) -> np.ndarray: ...
