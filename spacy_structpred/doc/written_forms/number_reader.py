"""Read the value of a spoken number. text2num knows the words, and this finds where they end."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from text_to_num import alpha2digit, text2num

from spacy_structpred.doc.written_forms.said_words import SaidWords
from spacy_structpred.lang import Lang, NumberWords

SMALLEST_IN_DIGITS = 10
_MOST_WORDS = 16  # Of a number below a million
_NUMERAL = re.compile(r"\d+(?:[.,]\d+)*")
_ORDINAL = re.compile(r"(\d+)(\D+)")


class Number(NamedTuple):
    """The words from `first` up to `stop`."""

    first: int
    stop: int
    whole: int
    decimals: str = ""
    scale: str = ""  # Such as "million", which stays a word
    ending: str = ""  # Of an ordinal

    @property
    def is_plain(self) -> bool:
        return not (self.decimals or self.scale or self.ending)


@lru_cache(maxsize=20_000)
def is_number_word(word: str, lang: NumberWords) -> bool:
    """Whether a number can start with it, or with the article before it."""
    if word in lang.scales or word in lang.repeats or word in lang.short_zeros:
        return True
    is_spoken = _cardinal((word,), lang) is not None or _ordinal((word,), lang) is not None
    return is_spoken or word == lang.decimal_point or is_numeral(word)


def is_numeral(word: str) -> bool:
    return bool(_NUMERAL.fullmatch(word))


@lru_cache(maxsize=20_000)
def _cardinal(words: tuple[str, ...], lang: NumberWords) -> int | None:
    """The library also takes "tens", "o" and "zero five" for numbers."""
    if any(not word.isalpha() or word in lang.short_zeros or word in lang.scales for word in words):
        return None
    if lang.plural_ending and words[-1].endswith(lang.plural_ending):
        return None
    with suppress(ValueError):
        value = text2num(" ".join(words), lang.code)
        return value if len(words) == 1 or _cardinal(words[:1], lang) != 0 else None
    return None


@lru_cache(maxsize=20_000)
def _ordinal(words: tuple[str, ...], lang: NumberWords) -> tuple[int, str] | None:
    found = all(map(str.isalpha, words)) and alpha2digit(" ".join(words), lang.code, 0)
    match = _ORDINAL.fullmatch(found) if found else None
    if match and match[2] in (lang.ordinal_endings or "."):
        return int(match[1]), match[2]
    return None


class NumberReader:
    """It reads the longest number of each kind that starts with a word, and the words around it."""

    def __init__(self, words: SaidWords, lang: Lang) -> None:
        self.words, self.lang = words, lang.numbers
        self._capitalises_nouns = lang.capitalises_nouns
        self._cardinals: dict[int, Number | None] = {}

    def going_on(self, place: int) -> str:
        """The word there, unless the punctuator has reason to start a sentence with it."""
        word, lang = self.words[place], self.lang
        if not (word and self.words.follows_restored_stop(place)):
            return word
        before = self.words[place - 1]
        is_bound = word in lang.multipliers or word in lang.scales or word in lang.signs
        is_bound |= before in lang.multipliers and _cardinal((before, word), lang) is not None
        return word if is_bound or lang.decimal_point in (word, before) else ""

    def digit(self, word: str) -> str:
        if word in self.lang.short_zeros:
            return "0"
        value = _cardinal((word,), self.lang) if word not in self.lang.articles else None
        return str(value) if value is not None and value < 10 else ""

    def cardinal(self, first: int) -> Number | None:
        """Below a million. In "two hundred three hundred", the three goes with what follows."""
        if first not in self._cardinals:
            self._cardinals[first] = self._read_cardinal(first)
        return self._cardinals[first]

    def ordinal(self, first: int) -> Number | None:
        run = self._run(first)
        last = self.going_on(first + len(run)) if run else self.words[first]
        if run and self.words.follows_pause(first + len(run)):
            return None
        if last and (found := _ordinal((*run, last), self.lang)):
            return Number(first, first + len(run) + 1, found[0], ending=found[1])
        return None

    def amount(self, first: int) -> Number | None:
        """With any decimals and scales."""
        lang, word = self.lang, self.words[first]
        if word in lang.scales or word == lang.decimal_point:  # The caller has seen an article.
            number: Number | None = Number(first, first, int(word in lang.scales))
        elif word in lang.short_zeros and self.words[first + 1] == lang.decimal_point:
            number = Number(first, first + 1, 0)
        else:
            number = self.cardinal(first)
        if not number:
            return None
        number = self._with_decimals(number)
        scale = self.going_on(number.stop)
        if scale in lang.scales or (number.decimals and scale in lang.multipliers):
            number = number._replace(stop=number.stop + 1, scale=scale)
            return number if number.decimals else self._with_smaller_scales(number)
        return number if number.decimals or self.cardinal(first) else None

    def pair(self, first: int) -> Number | None:
        """Two digits, as the minutes of a time or the end of a year are said."""
        word = self.going_on(first)
        if self.digit(word) == "0" and (digit := self.digit(self.going_on(first + 1))):
            return Number(first, first + 2, int(digit))
        number = self.cardinal(first) if word else None
        return number if number and 10 <= number.whole < 100 else None

    def phrase(self, place: int, table: Mapping[str, str]) -> tuple[int, str]:
        """How many words there are an entry of the table, and its value."""
        word = self.going_on(place)
        if value := table.get(f"{word} {self.words[place + 1]}"):
            return 2, value
        return (1, table[word]) if word in table else (0, "")

    def has_unit(self, number: Number) -> bool:
        size, _ = self.phrase(number.stop, self.lang.signs)
        return bool(size) or self.going_on(number.stop) in self.lang.units

    def is_measured(self, place: int) -> bool:
        """Whether the word there shows that an amount comes before it."""
        lang, word = self.lang, self.going_on(place)
        kinds = lang.units, lang.counted, lang.scales, lang.multipliers
        is_point = word == lang.decimal_point and self.digit(self.words[place + 1])
        return bool(
            is_point or any(word in kind for kind in kinds) or self.phrase(place, lang.signs)[0]
        )

    def is_month(self, place: int) -> bool:
        """Only its capital tells "May" from "may"."""
        return self.words[place] in self.lang.months and self.words.is_capitalised(place)

    def noun(self, word: str) -> str:
        return word.capitalize() if self._capitalises_nouns else word

    def _read_cardinal(self, first: int) -> Number | None:
        run = self._run(first)
        fallback = None
        for size in range(len(run), 0, -1):
            if run[size - 1] == self.lang.conjunction:
                continue
            if (value := _cardinal(run[:size], self.lang)) is not None:
                if size == len(run) or run[size] not in self.lang.multipliers:
                    return Number(first, first + size, value)
                fallback = fallback or Number(first, first + size, value)
        return fallback

    def _run(self, first: int) -> tuple[str, ...]:
        """The words that could be parts of one cardinal."""
        run: list[str] = []
        word, lang = self.words[first], self.lang
        while word and len(run) < _MOST_WORDS:
            if word == lang.conjunction:
                if not run or not (lang.joins_tens or run[-1] in lang.multipliers):
                    break
            elif _cardinal((word,), lang) is None:
                break
            run.append(word)
            word = self.going_on(first + len(run))
        return self._without_second_end(first, tuple(run))

    def _without_second_end(self, first: int, run: tuple[str, ...]) -> tuple[str, ...]:
        """After "between", the only conjunction parts two numbers."""
        lang = self.lang
        if run.count(lang.conjunction) != 1 or self.words[first - 1] != lang.between:
            return run
        ahead = (self.words[first + len(run) + i] for i in range(-1, 3))
        return run if lang.conjunction in ahead else run[: run.index(lang.conjunction)]

    def _with_decimals(self, number: Number) -> Number:
        lang, place = self.lang, number.stop
        half = lang.and_a_half
        if half and all(self.going_on(place + i) == word for i, word in enumerate(half)):
            return number._replace(stop=place + len(half), decimals="5")
        if self.going_on(place) != lang.decimal_point:
            return number
        digits = ""
        while digit := self.digit(self.words[place + 1 + len(digits)]):
            digits += digit
        if self.words[place + 1 + len(digits)] not in {*lang.signs, *lang.scales}:
            ends = (i for i in range(len(digits)) if not self.going_on(place + 1 + i))
            digits = digits[: next(ends, None)]
        if len(digits) > 1 and self.words[place + 1 + len(digits)] == lang.decimal_point:
            digits = digits[:-1]  # That one starts the next number.
        if digits:
            return number._replace(stop=place + 1 + len(digits), decimals=digits)
        pair = self.pair(place + 1)
        return number._replace(stop=pair.stop, decimals=str(pair.whole)) if pair else number

    def _with_smaller_scales(self, number: Number) -> Number:
        """A small number after "million" is nearly always one of its own."""
        lang, size = self.lang, self.lang.scales[number.scale]
        total, stop = number.whole * size, number.stop
        while size > 1:
            place = stop + (self.going_on(stop) == lang.conjunction)
            part = self.cardinal(place) if self.going_on(place) else None
            if not part or self._with_decimals(part) != part:
                break
            smaller = lang.scales.get(self.going_on(part.stop), 1)
            if not (100 if place == stop else 1000) <= part.whole * smaller < size:
                break
            total, stop, size = total + part.whole * smaller, part.stop + (smaller > 1), smaller
        return number if stop == number.stop else Number(number.first, stop, total)
