import numpy as np
from spacy.tokens import Doc, MorphAnalysis

def set_morphs(doc: Doc, morphs: list[MorphAnalysis], choices: np.ndarray) -> None: ...
