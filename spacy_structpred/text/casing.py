"""Which letters of a word are capitals.

A *pattern* has a bit for each of a word's first characters, so a model can remember how
"iPhone" is written without keeping the word itself.
"""

import numpy as np

CASES = ("lower", "capitalised", "upper", "mixed")
LOWER, CAPITALISED, UPPER, MIXED = range(len(CASES))

_N_BITS = 30
NO_CAPITALS, FIRST_CAPITAL, ALL_CAPITALS = 0, 1, 2**_N_BITS - 1


def pattern_of(word: str) -> int:
    pattern = sum(letter.isupper() << place for place, letter in enumerate(word[:_N_BITS]))
    return ALL_CAPITALS if pattern > FIRST_CAPITAL and word.isupper() else pattern


def cases_of(patterns: np.ndarray) -> np.ndarray:
    plain = [patterns == pattern for pattern in (NO_CAPITALS, FIRST_CAPITAL, ALL_CAPITALS)]
    return np.select(plain, [LOWER, CAPITALISED, UPPER], MIXED)


def in_pattern(word: str, pattern: int) -> str:
    """The result is as long as the word: a letter like ß, whose capital is two, stays."""
    recased = [c.upper() if pattern >> place & 1 else c.lower() for place, c in enumerate(word)]
    return "".join(new if len(new) == 1 else old for old, new in zip(word, recased))
