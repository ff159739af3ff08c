from enum import IntEnum

import numpy as np

from spacy_structpred.tasks.coref.mentions.discourse import Discourse

class Function(IntEnum):
    OTHER_FUNCTION = 0
    SUBJECT = 1
    OBJECT = 2
    EXPLETIVE = 3
    CLAUSE = 4
    RELATIVE_CLAUSE = 5
    COMPOUND = 6
    APPOSITION = 7
    OBLIQUE = 8
    DEPENDENT_VERB = 9

class NameType(IntEnum):
    UNKNOWN_TYPE = 0
    NO_NAME = 1
    PERSON_NAME = 2
    ORGANIZATION_NAME = 3
    PLACE_NAME = 4
    PEOPLE_NAME = 5
    TIME_NAME = 6
    OTHER_NAME = 7
    IS_SURE = 8

def describe_relation(label: str) -> list[int]: ...
def look_up_words(
    keys: np.ndarray, values: np.ndarray, spelling: np.ndarray, spans: np.ndarray | None
) -> np.ndarray: ...

class Tree:
    def __init__(self, discourse: Discourse) -> None: ...
    def heads_of_spans(self, spans: np.ndarray) -> np.ndarray: ...
