from collections.abc import Sequence

import numpy as np

from spacy_structpred.tasks.lemmas.records import Records
from spacy_structpred.tasks.lemmas.rule_index import RuleIndex

ATOMS: dict[str, int]

class Options:
    atoms: np.ndarray
    bounds: np.ndarray
    def __init__(
        self, forms: Sequence[str], tags: np.ndarray, index: RuleIndex, records: Records
    ) -> None: ...
    def are_correct(self, lemmas: np.ndarray, cases: np.ndarray) -> np.ndarray: ...
    def lemmas(self, chosen: np.ndarray) -> list[str]: ...
