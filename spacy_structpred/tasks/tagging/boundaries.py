"""Sentence boundaries joined to tags (Björkelund 2019, section 5.3.4), as one more feature."""

from spacy_structpred.text.tags import Tag

_FEATURES = {True: "SentStart=Yes", False: "SentStart=No"}


def with_boundaries(tags: list[Tag], starts: list[bool]) -> list[Tag]:
    joined = {
        (tag, is_start): tag._replace(feats="|".join([*tag.features, _FEATURES[is_start]]))
        for tag, is_start in set(zip(tags, starts))
    }
    return [joined[pair] for pair in zip(tags, starts)]


def without_boundary(tag: Tag) -> Tag:
    return tag._replace(feats="|".join(f for f in tag.features if f not in _FEATURES.values()))


def starts_sentence(tag: Tag) -> bool:
    return _FEATURES[True] in tag.features
