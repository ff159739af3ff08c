"""The marks that a punctuator restores, and how the world's scripts write them."""

from enum import IntEnum
from functools import lru_cache

MARKS = ("", ",", ".", "?")
NO_MARK, COMMA, STOP, QUESTION = range(len(MARKS))

_GLYPHS = {
    COMMA: ",;:–—，、；：،؛፣",
    STOP: ".!…。！।॥۔።։",
    QUESTION: "?？؟፧\N{GREEK QUESTION MARK}",
}
_MARK_OF = {glyph: mark for mark, glyphs in _GLYPHS.items() for glyph in glyphs}
_SPOKEN_SIGNS = "%‰°$€£¥₹&@#+="


class Commas(IntEnum):
    """Which stay of those on both sides of words that are left out."""

    NONE = 0
    ONE = 1
    FIRST = 2  # Only the one before the words


@lru_cache(maxsize=1000)
def mark_of(punctuation: str) -> int:
    """The strongest mark among these characters."""
    return max((_MARK_OF.get(character, NO_MARK) for character in punctuation), default=NO_MARK)


def is_punctuation(token: str) -> bool:
    """Not a word, a number, or a sign that is read out as a word."""
    return not any(character.isalnum() or character in _SPOKEN_SIGNS for character in token)


def is_wide(punctuation: str) -> bool:
    """Of a script without spaces, so that none is left where such a mark is taken out."""
    return any(character >= "\N{IDEOGRAPHIC SPACE}" for character in punctuation)


def without_stop(word: str) -> str:
    """A recogniser writes "mr" for "Mr.", but keeps the dots of "U.S."."""
    return word[:-1] if 0 < word.find(".") == len(word) - 1 else word
