from collections.abc import Sequence
from enum import IntEnum
from typing import Any

import numpy as np

SUBCLASS_BITS: int
SPELLING_COLUMNS: tuple[str, ...]

class Mark(IntEnum):
    NO_MARK = 0
    WHITESPACE = 1
    PUNCTUATION = 2
    QUOTE = 3

def spell(hashes: np.ndarray, strings: Any, bounds: Sequence[int] | None = None) -> np.ndarray: ...
def spell_words(words: Sequence[str]) -> np.ndarray: ...
def with_classes(spelling: np.ndarray, words: np.ndarray, classes: np.ndarray) -> np.ndarray: ...
