"""A Doc's tokens as arrays, so that a language can answer for all of them at once."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from spacy.attrs import (
    DEP,
    ENT_IOB,
    HEAD,
    IS_STOP,
    LENGTH,
    LIKE_NUM,
    LOWER,
    MORPH,
    ORTH,
    POS,
    SENT_START,
    SPACY,
    TAG,
)
from spacy.tokens import Doc

_ATTRIBUTES: tuple[int, ...] = ORTH, LOWER, LENGTH, IS_STOP, LIKE_NUM, SPACY
_ATTRIBUTES += POS, TAG, MORPH, HEAD, DEP, SENT_START, ENT_IOB
_INSIDE_ENTITY = 1  # Of ENT_IOB


class Strings(NamedTuple):
    """A string for each token. Few of them differ, and a question is put only to those."""

    distinct: Sequence[str]
    codes: np.ndarray  # For each token, its place in `distinct`

    @classmethod
    def of(cls, strings: Sequence[str]) -> "Strings":
        places: dict[str, int] = {}
        codes = np.array([places.setdefault(string, len(places)) for string in strings], int)
        return cls(list(places), codes)

    def test(self, is_wanted: Callable[[str], object]) -> np.ndarray:
        return np.fromiter(map(is_wanted, self.distinct), bool, len(self.distinct))[self.codes]

    def among(self, *wanted: str | None) -> np.ndarray:
        return self.test(set(wanted).__contains__)

    def numbers(self, number_of: Callable[[str], float]) -> np.ndarray:
        return np.fromiter(map(number_of, self.distinct), float, len(self.distinct))[self.codes]

    def mapped(self, change: Callable[[str], str]) -> "Strings":
        distinct, codes = Strings.of(list(map(change, self.distinct)))
        return Strings(distinct, codes[self.codes])

    def where(self, is_kept: np.ndarray, others: "Strings") -> "Strings":
        codes = np.where(is_kept, self.codes, others.codes + len(self.distinct))
        return Strings([*self.distinct, *others.distinct], codes)


class TokenColumns:
    """Most columns are named as the attributes of a Token are."""

    def __init__(self, doc: Doc) -> None:
        self.doc, self.i = doc, np.arange(len(doc))
        table = doc.to_array(list(_ATTRIBUTES)).reshape(len(doc), len(_ATTRIBUTES))
        self._columns = columns = dict(zip(_ATTRIBUTES, table.T.copy()))
        self.length, to_head = columns[LENGTH], columns[HEAD].view(np.int64)
        self.is_stop, self.like_num = columns[IS_STOP] != 0, columns[LIKE_NUM] != 0
        self.has_dep, self.is_tagged = columns[DEP] != 0, columns[POS] != 0
        self.has_space, self.is_sent_start = columns[SPACY] != 0, columns[SENT_START] == 1
        self.continues_entity = columns[ENT_IOB] == _INSIDE_ENTITY
        self.head = self.i + to_head * self.has_dep
        self.has_rights = np.zeros(len(doc), bool)
        self.has_rights[(self.i + to_head)[to_head < 0]] = True
        self.lower, self.pos, self.dep = map(self._strings, (LOWER, POS, DEP))

    @cached_property
    def tag(self) -> Strings:
        return self._strings(TAG)

    @cached_property
    def morph(self) -> Strings:
        return self._strings(MORPH)

    def test_feature(self, name: str, is_wanted: Callable[[list[str]], bool]) -> np.ndarray:
        """`is_wanted` gets the values that a token's morphology has for this feature."""
        return self.morph.test(lambda morph: is_wanted(_values_of(morph, name)))

    def has_text(self, text: str) -> np.ndarray:
        return self._columns[ORTH] == np.uint64(self.doc.vocab.strings[text])

    def _strings(self, attribute: int) -> Strings:
        hashes, codes = np.unique(self._columns[attribute], return_inverse=True)
        return Strings(list(map(self.doc.vocab.strings.__getitem__, hashes.tolist())), codes)


def _values_of(morph: str, name: str) -> list[str]:
    """Such as ["Int", "Rel"] for the PronType of "Number=Sing|PronType=Int,Rel"."""
    _, is_there, rest = f"|{morph}".partition(f"|{name}=")
    return rest.partition("|")[0].split(",") if is_there else []
