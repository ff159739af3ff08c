"""Sentence boundaries joined to tags (Björkelund 2019, section 5.3.4), as one more feature."""

from spacy_structpred.text.tags import Tag

_FEATURES = {True: "SentStart=Yes", False: "SentStart=No"}


def with_boundary(tag: Tag, starts_sentence: bool) -> Tag:
    return tag._replace(feats="|".join([*tag.features, _FEATURES[starts_sentence]]))


def without_boundary(tag: Tag) -> Tag:
    return tag._replace(feats="|".join(f for f in tag.features if f not in _FEATURES.values()))


def starts_sentence(tag: Tag) -> bool:
    return _FEATURES[True] in tag.features
