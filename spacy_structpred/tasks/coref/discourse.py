"""What coreference knows of a document: arrays with a row for each word."""

from dataclasses import dataclass

import numpy as np

from spacy_structpred.text.tags import atom_value
from spacy_structpred.text.words import Words

# The UD relations that the code asks about, in the order of the enum in tree.pxd.
_RELATIONS = ("", "case", "conj", "cop", "det", "fixed", "flat", "goeswith", "compound", "nummod")
_NOMINAL_RELATIONS = ("nsubj", "obj", "iobj", "obl", "nmod", "appos")
_NOMINAL = len(_RELATIONS)


@dataclass(frozen=True)
class Discourse:
    words: Words
    heads: np.ndarray  # A root is its own head.
    relations: np.ndarray  # Rows of `describe_relation`
    starts: np.ndarray
    # The next three are atoms, and 0 where there is none.
    speakers: np.ndarray
    entity_types: np.ndarray
    genre: int = 0

    def __len__(self) -> int:
        return len(self.words)


def describe_relation(label: str) -> list[int]:
    """Its number in tree.pxd, and an atom for the whole label."""
    base = label.partition(":")[0].lower()
    number = _RELATIONS.index(base) if base in _RELATIONS else 0
    return [_NOMINAL if base in _NOMINAL_RELATIONS else number, atom_value(label.lower())]
