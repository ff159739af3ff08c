"""The tags that a tagger can choose from, and the parts that their scores are sums of."""

from collections.abc import Iterable, Sequence

import numpy as np

from spacy_structpred.context.layout import places_among
from spacy_structpred.storage.model_file import ModelFile, ModelFileError
from spacy_structpred.tasks.tagging.boundaries import starts_sentence
from spacy_structpred.tasks.tagging.task import TAG_ATOMS
from spacy_structpred.text.tags import Tag, atom_value
from spacy_structpred.text.universal import UNIVERSAL_TAGS
from spacy_structpred.weights import MAX_ROW_WIDTH

UNTAGGED = -1


class TagSet:
    """Tags share a weight for each part that they share, so a rare tag borrows evidence.

    Tags and parts keep their numbers when more are added, and so trained weights stay valid.
    """

    def __init__(self, tags: Iterable[Tag] = ()) -> None:
        self.tags: list[Tag] = []
        self._numbers: dict[Tag, int] = {}
        self._part_numbers: dict[str, int] = {}
        self._parts: list[list[int]] = []
        self._atoms: list[list[int]] = []
        self._columns: np.ndarray | None = None
        self._make_arrays()
        self.add(tags)

    def __len__(self) -> int:
        return len(self.tags)

    @property
    def n_parts(self) -> int:
        return len(self._part_numbers)

    @property
    def columns(self) -> np.ndarray:
        """The row of each tag in a tag array. Only a private tagger needs them."""
        if self._columns is None:
            self._columns = np.array([tag.columns() for tag in self.tags], dtype=np.uint32)
        return self._columns

    def classes_among(self, names: tuple[str, ...]) -> np.ndarray:
        """For each tag, the place of its fine name among these, or -1."""
        if names not in self._classes:
            self._classes[names] = places_among(names, (tag.fine_name for tag in self.tags))
        return self._classes[names]

    def add(self, tags: Iterable[Tag]) -> None:
        for tag in tags:
            if tag not in self._numbers:
                self._add(tag)
        if len(self.atoms) != len(self):
            self._make_arrays()

    def numbers_of(self, tags: Sequence[Tag]) -> np.ndarray:
        return np.array([self._numbers.get(tag, UNTAGGED) for tag in tags], dtype=np.int32)

    def save(self, file: ModelFile) -> None:
        file.values["tags"] = [part for tag in self.tags for part in tag]

    @classmethod
    def load(cls, file: ModelFile) -> "TagSet":
        tagset = cls(tags_in(file))
        if len(Tag._fields) * len(tagset) != len(file.strings("tags")):
            raise ModelFileError("its list of tags is malformed")
        return tagset

    def _add(self, tag: Tag) -> None:
        if tag.upos not in UNIVERSAL_TAGS:
            raise ValueError(f"{tag.upos!r} is not a universal part-of-speech tag.")
        known = self._part_numbers
        names = [f"upos {tag.upos}", f"xpos {tag.xpos}", *tag.features]
        self._parts.append([known.setdefault(name, len(known)) for name in names])
        if len(known) > MAX_ROW_WIDTH:
            raise ValueError(f"There are over {MAX_ROW_WIDTH} different tags and feature values.")
        atoms = {
            "full": atom_value(" ".join(tag)),
            "tag": atom_value(f"{tag.xpos} {tag.upos}"),
            "pos": UNIVERSAL_TAGS.index(tag.upos),
        }
        self._atoms.append([atoms[name] for name in TAG_ATOMS])
        self._numbers[tag] = len(self.tags)
        self.tags.append(tag)

    def _make_arrays(self) -> None:
        # Tag t has the parts parts[part_starts[t] : part_starts[t + 1]].
        self.parts = np.array([part for parts in self._parts for part in parts], dtype=np.int32)
        self.part_starts = np.cumsum([0, *map(len, self._parts)], dtype=np.int32)
        self.atoms = np.array(self._atoms, dtype=np.uint32).reshape(-1, len(TAG_ATOMS))
        self.has_boundaries = any(map(starts_sentence, self.tags))
        self._columns = None
        self._classes: dict[tuple[str, ...], np.ndarray] = {}


def tags_in(file: ModelFile) -> list[Tag]:
    parts, size = file.strings("tags"), len(Tag._fields)
    return [Tag(*parts[start : start + size]) for start in range(0, len(parts), size)]
