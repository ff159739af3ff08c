from collections.abc import Sequence

import numpy as np

from spacy_structpred.storage.model_file import ModelFile
from spacy_structpred.text.lexicon import Lexicon

MAX_RULES: int

def record_lemmas(lemmas: np.ndarray, tags: np.ndarray) -> Lexicon: ...
def record_rules(
    words: np.ndarray, tags: np.ndarray, rules: Sequence[int], have_capitals: Sequence[bool]
) -> Lexicon: ...
def load_records(file: ModelFile, n_rules: int) -> Lexicon: ...

class Records:
    def __init__(self, lexicon: Lexicon, own: Lexicon) -> None: ...
