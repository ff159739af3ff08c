"""What coreference knows of a document: arrays with a row for each word."""

from dataclasses import dataclass

import numpy as np

from spacy_structpred.tasks.coref.mentions.tree import number_of_function, number_of_relation
from spacy_structpred.text.tags import atom_value
from spacy_structpred.text.words import Words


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
    gaps: np.ndarray | None = None  # The Gap before each word.
    quotes: np.ndarray | None = None  # A row of start and end for each piece of direct speech.
    name_types: np.ndarray | None = None  # The NameType of each word.

    def __len__(self) -> int:
        return len(self.words)


def describe_relation(label: str) -> list[int]:
    """Its Relation in tree.pxd, an atom for the whole label, and its Function."""
    label = label.lower()
    relation = number_of_relation(label.partition(":")[0])
    return [relation, atom_value(label), number_of_function(label)]
