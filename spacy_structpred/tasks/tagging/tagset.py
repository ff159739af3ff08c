"""The tags that a tagger can choose from, and the parts that their scores are sums of."""

from collections.abc import Iterable

import numpy as np

from spacy_structpred.text.tags import UNIVERSAL_TAGS, Tag, atom_value
from spacy_structpred.weights import MAX_ROW_WIDTH


class TagSet:
    """Tags share a weight for each part that they share, so a rare tag borrows evidence.

    Tags and parts keep their numbers when more are added, and so trained weights stay valid.
    """

    def __init__(self, tags: Iterable[Tag] = ()) -> None:
        self.tags: list[Tag] = []
        self._numbers: dict[Tag, int] = {}
        self._part_numbers: dict[str, int] = {}
        self._parts: list[list[int]] = []
        self._atoms: list[tuple[int, int, int]] = []
        self._make_arrays()
        self.add(tags)

    def __len__(self) -> int:
        return len(self.tags)

    @property
    def n_parts(self) -> int:
        return len(self._part_numbers)

    def add(self, tags: Iterable[Tag]) -> np.ndarray:
        """Return the number of each tag, after adding those that are new."""
        numbers = [self._numbers[tag] if tag in self._numbers else self._add(tag) for tag in tags]
        if len(self.atoms) != len(self):
            self._make_arrays()
        return np.array(numbers, dtype=np.int32)

    def _add(self, tag: Tag) -> int:
        if tag.upos not in UNIVERSAL_TAGS:
            raise ValueError(f"{tag.upos!r} is not a universal part-of-speech tag.")
        known = self._part_numbers
        names = [f"upos {tag.upos}", f"xpos {tag.xpos}", *tag.features]
        self._parts.append([known.setdefault(name, len(known)) for name in names])
        if len(known) > MAX_ROW_WIDTH:
            raise ValueError(f"There are over {MAX_ROW_WIDTH} different tags and feature values.")
        pos = UNIVERSAL_TAGS.index(tag.upos)
        self._atoms.append((atom_value(" ".join(tag)), atom_value(" ".join(tag[:2])), pos))
        self._numbers[tag] = len(self.tags)
        self.tags.append(tag)
        return self._numbers[tag]

    def _make_arrays(self) -> None:
        # Tag t has the parts parts[part_starts[t] : part_starts[t + 1]].
        self.parts = np.array([part for parts in self._parts for part in parts], dtype=np.int32)
        self.part_starts = np.cumsum([0, *map(len, self._parts)], dtype=np.int32)
        # For each tag: the whole of it, XPOS with UPOS, and UPOS.
        self.atoms = np.array(self._atoms, dtype=np.uint32).reshape(-1, 3)
