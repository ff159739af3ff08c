from collections.abc import Iterable, Mapping
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from spacy_structpred.storage.model_file import ModelFile

FACT_COLUMNS: tuple[str, ...]

class Referent(IntEnum):
    MALE = 1
    FEMALE = 2
    SOMEONE = 4
    THING = 8
    PEOPLE = 16
    THINGS = 32
    PERSON = 7
    GROUP = 24
    SEVERAL = 48
    ANYTHING = 63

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

class Knowledge:
    words: np.ndarray
    facts: np.ndarray
    nicknames: np.ndarray
    formal_names: dict[int, list[int]]
    has_pronouns: bool
    def __init__(
        self, words: ArrayLike = (), facts: ArrayLike = (), nicknames: ArrayLike = ()
    ) -> None: ...
    def with_facts(self, column: str, values: Mapping[str, int]) -> Knowledge: ...
    def with_nicknames(self, pairs: Iterable[tuple[str, str]]) -> Knowledge: ...
    def have_role(self, spelling: np.ndarray, role: int) -> np.ndarray: ...
    def save(self, file: ModelFile) -> None: ...
    @staticmethod
    def load(file: ModelFile) -> Knowledge: ...
    def to_bytes(self) -> bytes: ...
    @staticmethod
    def from_bytes(data: bytes, origin: str) -> Knowledge: ...
