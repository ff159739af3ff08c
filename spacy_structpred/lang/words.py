"""What the rules of any language may need to know of a word."""

from functools import lru_cache

from spacy.tokens import Token


def plain(word: str) -> str:
    """As the lists of titles and the like spell it."""
    return word.lower().removesuffix(".")


def opens_a_sentence(token: Token) -> bool:
    """Or a quotation or a line, which would explain a capital too."""
    before = token.doc[token.i - 1]
    return bool(token.is_sent_start) or before.is_space or before.is_quote or before.text in ".!?:"


def values_of(token: Token, feature: str) -> tuple[str, ...]:
    """As `token.morph.get`, which takes several times as long."""
    return _features(token.morph.to_json()).get(feature, ())


@lru_cache(maxsize=4096)
def _features(morph: str) -> dict[str, tuple[str, ...]]:
    pairs = (feature.partition("=") for feature in morph.split("|"))
    return {name: tuple(values.split(",")) for name, _, values in pairs}
