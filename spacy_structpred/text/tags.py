"""Part-of-speech tags with their features, and the feature values that follow from them."""

from typing import NamedTuple

from spacy_structpred.templates import stable_hash

# Both in the order of the enums in tags.pxd.
UNIVERSAL_TAGS = (
    *("", "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN"),
    *("NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
)
TAG_FEATURES = (
    *("Case", "Number", "Gender", "Person", "VerbForm"),
    *("PronType", "Poss", "Reflex", "Definite"),
)
TAG_COLUMNS = ("pos", "tag", "morph", *(name.lower() for name in TAG_FEATURES))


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
        values = [" ".join(fine), self.feats, *(features.get(name, "") for name in TAG_FEATURES)]
        pos = UNIVERSAL_TAGS.index(self.upos) if self.upos in UNIVERSAL_TAGS else 0
        return [pos, *(atom_value(value) for value in values)]


def atom_value(text: str) -> int:
    return stable_hash(text) >> 32 if text else 0
