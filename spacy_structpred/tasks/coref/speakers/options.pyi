from enum import IntEnum

import numpy as np

from spacy_structpred.tasks.coref.speakers.clues import Clues

SIGHTING_COLUMNS: tuple[str, ...]
FIGURE_COLUMNS: tuple[str, ...]
REFERENCE_COLUMNS: tuple[str, ...]
CUE_COLUMNS: tuple[str, ...]
TURN_COLUMNS: tuple[str, ...]
PLACE_COLUMNS: tuple[str, ...]

class Sign(IntEnum):
    SPEAKS = 0
    ACTS = 1
    APPEARS = 2
    IS_CALLED = 3
    IS_PRONOUN = 4
    IS_TALKED_OF = 5

class Form(IntEnum):
    NAME = 0
    NOUN = 1
    PRONOUN = 2

class Standing(IntEnum):
    NARRATOR = 0
    CHARACTER = 1
    EXTRA = 2
    BODY = 3
    NAMELESS = 4

class Options:
    bounds: np.ndarray
    figures: np.ndarray
    def __init__(self, clues: Clues) -> None: ...
