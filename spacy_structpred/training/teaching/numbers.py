"""Write a passage's numbers as a speech recogniser does, which edited text hardly ever shows.

Every function returns a changed copy, in which the sentences are still the same.
"""

import re
import string
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from random import Random

import numpy as np
from num2words import num2words

from spacy_structpred.lang import language
from spacy_structpred.text.gaps import Gap
from spacy_structpred.training.teaching.labelled_text import UNKNOWN, insert, keep, unlabelled

_AMOUNT = re.compile(r"[1-9]\d{0,2}(,\d{3}){1,3}|[1-9]\d{0,8}|0")
_YEAR = re.compile(r"(1[1-9]|20)\d\d")
_DECIMAL = re.compile(r"\d{1,3}\.\d{1,3}")
_TIME = re.compile(r"(\d\d?):(\d\d)")
_SWAPPED_MARKS = str.maketrans(".,", ",.")
_ORDINAL = re.compile(r"(\d{1,3})(\w\w)")

# Of a passage's numbers, and of its sentences.
_SHARE_REPLACED, _SHARE_ENDED = 0.3, 0.06
_CODE_LENGTHS = (2, 3, 3, 4, 4, 4, 5, 5, 6, 6, 7, 8, 10, 11)
_SHARE_IN_DIGITS, _SHARE_WITH_LETTERS, _SHARE_IN_PAIRS, _SHARE_REPEATED = 0.25, 0.2, 0.3, 0.08
_SHARE_HYPHENATED = 0.25


class Numbers:
    """In a language that num2words lacks, numbers stay in digits."""

    def __init__(self, lang: str) -> None:
        self._code, self._language = lang, language(lang).numbers

    def spoken(self, words: np.ndarray, rng: Random) -> np.ndarray:
        """`$ 4.5` becomes `four point five dollars`."""
        words, is_kept = words.copy(), np.ones(len(words), bool)
        forms, units = ["", *words["form"], ""], self._language.spoken_units
        sayings: dict[int, list[str]] = {}
        for place, (before, form, after) in enumerate(zip(forms, forms[1:], forms[2:])):
            if not (form[0].isdigit() and (saying := self._said(form, rng))):
                continue
            sayings[place] = saying
            if after in units:
                sayings[place + 1], words["gap"][place + 1] = [units[after]], Gap.SPACE
            elif before in units and place - 1 not in sayings:
                is_kept[place - 1] = False
                large = *self._language.scales, *self._language.multipliers
                last = place + (after.lower() in large)
                sayings.setdefault(last, [after]).append(units[before])
        if rng.random() >= _SHARE_HYPHENATED:
            sayings = {place: [f for f in each if f != "-"] for place, each in sayings.items()}
        added = [place for place, saying in sayings.items() for _ in saying[1:]]
        return keep(_replaced(words, sayings), np.insert(is_kept, added, True))

    def with_codes(self, words: np.ndarray, rng: Random) -> np.ndarray:
        """Some numbers become strings of digits, and some sentences end with one."""
        pairs = enumerate(pairwise(["", *words["form"]]))
        units = self._language.spoken_units
        numbers = [
            place for place, (before, form) in pairs if form.isdigit() and before not in units
        ]
        codes = {place: self._code_of(rng) for place in numbers if rng.random() < _SHARE_REPLACED}
        words = _replaced(words, codes)
        ends = np.flatnonzero(words["is_punctuation"][:-1] & words["starts_sentence"][1:])
        ends = ends[~words["starts_sentence"][ends] & ~words["is_punctuation"][ends - 1]]
        endings = [
            (end, unlabelled(self._code_of(rng), Gap.SPACE, Gap.SPACE))
            for end in ends.tolist()
            if rng.random() < _SHARE_ENDED
        ]
        return insert(words, endings)

    def _said(self, form: str, rng: Random) -> list[str]:
        if self._language.has_decimal_comma:
            form = form.translate(_SWAPPED_MARKS)
        if _YEAR.fullmatch(form) and rng.random() < 0.85:
            return self._words(int(form), "year")
        if _AMOUNT.fullmatch(form):
            return self._words(int(form.replace(",", "")))
        if _DECIMAL.fullmatch(form):
            return self._words(float(form))
        if time := _TIME.fullmatch(form):
            return self._words(int(time[1])) + self._pair(time[2], rng) * (time[2] != "00")
        if (ordinal := _ORDINAL.fullmatch(form)) and ordinal[2] in self._language.ordinal_endings:
            return self._words(int(ordinal[1]), "ordinal")
        return []

    def _code_of(self, rng: Random) -> list[str]:
        """Such as `four five six`, `b twelve ninety` or `4 5 6`."""
        length = rng.choice(_CODE_LENGTHS)
        digits = rng.choices(string.digits, k=length)
        if rng.random() < _SHARE_IN_DIGITS or not self._words(0):
            size = rng.choice([1, 1, 1, 2, 3, 4])
            said = [["".join(digits[i : i + size])] for i in range(0, length, size)]
        elif rng.random() < _SHARE_IN_PAIRS:
            said = [self._pair(digit + rng.choice(string.digits), rng) for digit in digits[:4]]
        else:
            said = [self._digit(digit, rng) for digit in digits]
            for each in said:
                if self._language.repeats and rng.random() < _SHARE_REPEATED:
                    each.insert(0, rng.choice(self._language.repeats))
        if rng.random() < _SHARE_WITH_LETTERS:
            for _ in range(rng.randint(1, 3)):
                place = rng.choice([0, rng.randint(0, len(said))])
                said.insert(place, [rng.choice(string.ascii_uppercase)])
        return [form for each in said for form in each if form != "-"]

    def _pair(self, digits: str, rng: Random) -> list[str]:
        if digits[0] == "0":
            return self._digit("0", rng) + self._digit(digits[1], rng)
        return self._words(int(digits))

    def _digit(self, digit: str, rng: Random) -> list[str]:
        if digit == "0" and self._language.short_zeros and rng.random() < 0.5:
            return [self._language.short_zeros[0]]
        return self._words(int(digit))

    def _words(self, number: float, kind: str = "cardinal") -> list[str]:
        with suppress(NotImplementedError):
            return re.findall(r"\w+|-", num2words(number, lang=self._code, to=kind))
        return []


def _replaced(words: np.ndarray, sayings: dict[int, list[str]]) -> np.ndarray:
    """The last of a saying takes the word's place in the tree, and the others depend on it."""
    words, insertions = words.copy(), []
    for place, saying in sayings.items():
        new = _copies(words[place : place + 1], saying)
        words[place] = new[-1]
        insertions.append((place, new[:-1]))
    return insert(words, insertions)


def _copies(word: np.ndarray, forms: Sequence[str]) -> np.ndarray:
    new = np.repeat(word, len(forms))
    new["form"], new["is_punctuation"] = forms, [form == "-" for form in forms]
    is_glued = new["is_punctuation"][1:] | new["is_punctuation"][:-1]
    new["gap"][1:] = np.where(is_glued, Gap.NONE, Gap.SPACE)
    new["starts_sentence"][1:] = False
    # Each type has the class of a first word and then that of the others.
    if (entity := word["entity"][0]) not in (UNKNOWN, 0):
        new["entity"][1:] = entity + entity % 2
    inner = new["syntax"][:-1]
    inner["label"], inner["head"] = 0, 0
    inner["tag"][new["is_punctuation"][:-1]] = 0
    inner["head"]["choices"][:, 0], inner["head"]["chances"][:, 0] = np.arange(len(inner), 0, -1), 1
    return new
