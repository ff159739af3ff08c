from enum import IntEnum

import numpy as np

FACT_COLUMNS: tuple[str, ...]

class Role(IntEnum):
    SAYS = 1
    SPEAKER = 2
    HEARER = 4
    NEEDS_NO_SUBJECT = 8
    PRESENTS_CLAUSE = 16
    MARKS_OBJECT = 32
    ORGANIZATION = 64

class NamePart(IntEnum):
    OTHER_PART = 0
    PARTICLE = 1
    SUFFIX = 2
    SURNAME = 3

class Title(IntEnum):
    NO_TITLE = 0
    OPEN_TITLE = 1
    MAIDEN_TITLE = 2
    PLAIN_TITLE = 3

class Facts:
    has_pronouns: bool
    def __init__(self, words: np.ndarray, facts: np.ndarray) -> None: ...
    def have_role(self, spelling: np.ndarray, role: int) -> np.ndarray: ...
