"""What the network reads and writes. Its training and its integer form agree through this."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from spacy_structpred.context.matrices import BLOCK
from spacy_structpred.text.casing import CASES
from spacy_structpred.text.gaps import Gap
from spacy_structpred.text.marks import MARKS

# A word's vector is the sum of one row for each of these atoms, and one for its place.
INPUT_ATOMS = ("word", "suffix2", "suffix3", "prefix3", "shape")
# A place is the Gap before a word, plus this if the text ends after it.
LAST_WORD = len(Gap)
N_PLACES = 2 * len(Gap)

# A head is looked for among this many words on each side.
REACH = 48
# A longer text is read this many words at a time, with REACH words more on each side.
WINDOW = 1024
ARC_WIDTH = 48
# The shortest distance of each kind of arc. A kind has one score, on top of that of the two words.
_DISTANCES = (1, 2, 3, 4, 5, 6, 8, 11, 16, 24)
N_ARC_KINDS = 2 * len(_DISTANCES) + 1
_OFFSETS = np.arange(-REACH, REACH + 1)
# By the head's offset plus REACH.
ARC_KINDS = len(_DISTANCES) + np.sign(_OFFSETS) * np.searchsorted(
    _DISTANCES, abs(_OFFSETS), "right"
)

# Of tags, labels or entities. Each class costs time on every word.
MAX_CLASSES = 64


class Labels(NamedTuple):
    """The classes that differ from one context model to another."""

    tags: list[str]
    labels: list[str]
    entities: list[str]

    def outputs(self) -> dict[str, slice]:
        """The columns of the last layer that have each kind of score."""
        widths = {
            "wanted_head": ARC_WIDTH,
            "as_head": ARC_WIDTH,
            "arc_kind": N_ARC_KINDS,
            "boundary": 1,
            "mark": len(MARKS),
            "case": len(CASES),
            "tag": len(self.tags),
            "label": len(self.labels),
            "entity": len(self.entities),
        }
        ends = accumulate(widths.values())
        return {name: slice(end - width, end) for (name, width), end in zip(widths.items(), ends)}

    def output_names(self) -> list[tuple[str, str | int]]:
        """What each column stands for, in any context model."""
        classes = {"tag": self.tags, "label": self.labels, "entity": self.entities}
        return [
            (kind, name)
            for kind, columns in self.outputs().items()
            for name in classes.get(kind, range(columns.stop - columns.start))
        ]

    @property
    def n_outputs(self) -> int:
        return max(columns.stop for columns in self.outputs().values())

    @property
    def n_padded_outputs(self) -> int:
        return -(-self.n_outputs // BLOCK) * BLOCK


def places_among(known: Sequence[str], names: Iterable[str]) -> np.ndarray:
    """Match a model's classes with a context model's, or the other way round. -1 is no match."""
    places = {name: place for place, name in enumerate(known)}
    return np.array([places.get(name, -1) for name in names], np.int32)
