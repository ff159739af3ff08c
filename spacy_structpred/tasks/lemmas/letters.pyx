"""Rules edit words in lower case, and the case of the lemma is a choice of its own."""

from unicodedata import normalize

import numpy as np


cpdef str composed(str text):
    return text if text.isascii() else normalize("NFC", text)


cpdef str folded(str text):
    """What the rules see of a composed text. It has as many characters."""
    return text.lower() if text.isascii() else lowered(text).replace("’", "'")


cdef str lowered(str text):
    # No other letter grows in lower case.
    return text.lower() if text.isascii() else text.replace("İ", "i").lower()


cdef str in_case(str lower, int case):
    if case == CAPITALISED:
        return lower.capitalize()
    return lower.upper() if case == UPPER else lower


def cases_of(str lemma):
    """The cases that give this lemma, as the bits of a number."""
    cdef int case, cases = 0
    for case in range(AS_IT_IS):
        cases |= (in_case(lowered(lemma), case) == lemma) << case
    return cases or 1 << AS_IT_IS


def hashes_of(texts):
    """Of folded texts."""
    return np.array([with_letters(0, text, 0, len(text)) >> 32 for text in texts], np.uint32)
