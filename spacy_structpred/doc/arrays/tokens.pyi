from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc, MorphAnalysis

def set_morphs(docs: Sequence[Doc], morphs: list[MorphAnalysis], choices: np.ndarray) -> None: ...
