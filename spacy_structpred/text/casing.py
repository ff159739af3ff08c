"""Which letters of a word are capitals.

A *pattern* has a bit for each of a word's first characters, so a model can remember how
"iPhone" is written without keeping the word itself.
"""

from unicodedata import is_normalized

import numpy as np

CASES = ("lower", "capitalised", "upper", "mixed")
LOWER, CAPITALISED, UPPER, MIXED = range(len(CASES))

_N_BITS = 30
NO_CAPITALS, FIRST_CAPITAL, ALL_CAPITALS = 0, 1, 2**_N_BITS - 1
_PLAIN_CASES = {NO_CAPITALS: LOWER, FIRST_CAPITAL: CAPITALISED, ALL_CAPITALS: UPPER}
_DOTTED_I = {"i": "İ"}, {"İ": "i", "I": "ı"}


def pattern_of(word: str) -> int:
    if word.islower():
        return NO_CAPITALS
    pattern = sum(letter.isupper() << place for place, letter in enumerate(word[:_N_BITS]))
    return ALL_CAPITALS if pattern > FIRST_CAPITAL and word.isupper() else pattern


def case_of(word: str) -> int:
    return case_of_pattern(pattern_of(word))


def case_of_pattern(pattern: int) -> int:
    return _PLAIN_CASES.get(pattern, MIXED)


def cases_of(patterns: np.ndarray) -> np.ndarray:
    return np.select([patterns == each for each in _PLAIN_CASES], [*_PLAIN_CASES.values()], MIXED)


def in_pattern(word: str, pattern: int, has_dotted_i: bool = False) -> str:
    """The result is as long as the word. So ß, whose capital is two, stays, as does the sign µ."""
    capital, small = _DOTTED_I if has_dotted_i else ({}, {})
    recased = [
        capital.get(c, c).upper() if pattern >> place & 1 else small.get(c, c).lower()
        for place, c in enumerate(word)
    ]
    pairs = zip(word, recased)
    return "".join(
        new if len(new) == 1 and is_normalized("NFKC", old) else old for old, new in pairs
    )
