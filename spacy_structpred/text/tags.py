"""Part-of-speech tags with their features, and the feature values that follow from them."""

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

    def columns(self) -> list[int]:
        """The values of TAG_COLUMNS. A missing feature is 0."""
        features = dict(feature.partition("=")[::2] for feature in self.features)
        # Case and verb form make `tag` useful for treebanks that have no XPOS.
        fine = (self.xpos, self.upos, features.get("Case", ""), features.get("VerbForm", ""))
        texts = {name.lower(): features.get(name, "") for name in TAG_FEATURES}
        texts.update(tag=" ".join(fine), morph=self.feats)
        values = {column: atom_value(text) for column, text in texts.items()}
        values["pos"] = UNIVERSAL_TAGS.index(self.upos) if self.upos in UNIVERSAL_TAGS else 0
        return [values[column] for column in TAG_COLUMNS]


def atom_value(text: str) -> int:
    return stable_hash(text) >> 32 if text else 0
