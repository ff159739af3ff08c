"""Tell annotation from a user's field of the same name, by the shape of its value."""

import math
from typing import Any

# A shape is a type, or None for null, or it is made of shapes:
# a list of one (any number of such items), a tuple (just these items), a dict (at least these
# keys), or a set (any one of them). `int` is any whole number, and `float` any finite one.
Shape = Any

EXTENT = (int, int)
_ENTITY = {"label": str, "start_char": int, "end_char": int}
_QUOTE = {"start_char": int, "end_char": int, "speaker_mention": {EXTENT, None}}
_QUOTE_KEYS = {*_QUOTE, "speaker", "hearer", "hearer_mention"}
_WORD: dict[str, Shape] = dict.fromkeys(("text", "lemma", "pos", "tag", "morph", "dep"), str)
_WORD |= {"start_char": int, "head": int}
_SENTENCE = {"text": str, "start_char": int, "end_char": int, "words": [_WORD]}
_SENTENCE_KEYS = {*_SENTENCE, "readable", "resolved", "speaker", "start", "end"}

# What other programs call a labelled stretch of text.
SPANS = [{"start": int, "end": int, "label": str}]
DETAILS = "structpred"
SHAPES: dict[str, Shape] = {
    "text": str,
    "sentences": [_SENTENCE],
    "speakers": [(int, int, object)],
    "clusters": [[EXTENT]],
    "quotes": [_QUOTE],
    "ents": [_ENTITY],
    "multiword_tokens": [{"start_char": int, "words": [{"form": str, "text": str}]}],
    DETAILS: dict,
}


def fits(value: Any, shape: Shape) -> bool:
    if shape is int:
        return type(value) is int or (type(value) is float and value % 1 == 0)
    if shape is float:
        return type(value) in (int, float) and -math.inf < value < math.inf
    if isinstance(shape, type):
        return isinstance(value, shape)
    if isinstance(shape, dict):
        return isinstance(value, dict) and _has_keys(value, shape)
    if isinstance(shape, list):
        return isinstance(value, list) and all(fits(item, shape[0]) for item in value)
    if isinstance(shape, tuple):
        return isinstance(value, list) and len(value) == len(shape) and all(map(fits, value, shape))
    return value is None if shape is None else any(fits(value, each) for each in shape)


def _has_keys(value: dict[str, Any], shape: dict[str, Shape]) -> bool:
    """This runs for every word, so a value of the very type skips `fits`."""
    for key, inner in shape.items():
        if key not in value or not (type(value[key]) is inner or fits(value[key], inner)):
            return False
    return True


def has_only_our_keys(name: str, value: Any) -> bool:
    """For a value that fits its shape. A key that the user has added must not be lost."""
    if name == "sentences":
        words = (word for sentence in value for word in sentence["words"])
        are_ours = all(sentence.keys() <= _SENTENCE_KEYS for sentence in value)
        return are_ours and all(len(word) == len(_WORD) for word in words)
    known = {"ents": {*_ENTITY, "text"}, "quotes": _QUOTE_KEYS}.get(name)
    return known is None or all(item.keys() <= known for item in value)
