"""Part-of-speech tags with their features, and the feature values that follow from them."""

from functools import lru_cache
from typing import NamedTuple

from spacy_structpred.templates import stable_hash
from spacy_structpred.text.universal import TAG_COLUMNS, UNIVERSAL_TAGS

# The features that have a column of their own.
TAG_FEATURES = (
    *("Case", "Number", "Gender", "Person", "VerbForm"),
    *("PronType", "Poss", "Reflex", "Definite"),
)


class Tag(NamedTuple):
    xpos: str = ""
    upos: str = ""
    feats: str = ""

    @property
    def features(self) -> list[str]:
        return self.feats.split("|") if self.feats else []

    @property
    def fine_name(self) -> str:
        """Case and verb form make it useful for treebanks that have no XPOS."""
        features = self._values()
        return " ".join(
            [self.xpos, self.upos, *(features.get(f, "") for f in ("Case", "VerbForm"))]
        )

    def _values(self) -> dict[str, str]:
        return dict(feature.partition("=")[::2] for feature in self.features)

    def columns(self) -> list[int]:
        """The values of TAG_COLUMNS. A missing feature is 0."""
        features = self._values()
        texts = {name.lower(): features.get(name, "") for name in TAG_FEATURES}
        texts.update(tag=self.fine_name, morph=self.feats)
        values = {column: atom_value(text) for column, text in texts.items()}
        values["pos"] = UNIVERSAL_TAGS.index(self.upos) if self.upos in UNIVERSAL_TAGS else 0
        return [values[column] for column in TAG_COLUMNS]


@lru_cache(maxsize=4096)
def atom_value(text: str) -> int:
    return stable_hash(text) >> 32 if text else 0
