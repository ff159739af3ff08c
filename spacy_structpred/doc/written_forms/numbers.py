"""Decide which spoken numbers an editor would write in digits, and how.

What could be read in two ways, as "two fifty" can, stays in words, where it cannot be wrong.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from spacy_structpred.doc.written_forms.glossary import Term
from spacy_structpred.doc.written_forms.number_reader import (
    Number,
    NumberReader,
    is_number_word,
    is_numeral,
)
from spacy_structpred.doc.written_forms.said_words import SaidWords
from spacy_structpred.lang.number_words import NumberWords

_SWAPPED_MARKS = str.maketrans(".,", ",.")
_SMALLEST_IN_DIGITS = 10
_FEWEST_IN_CODE = 3
_COUNTED = 5  # So many digits in order show that somebody counts.
_MOST_LETTERS = 4  # Of a name that ends with a number
_CUE_REACH = 4  # In words, as in "my number is ..."
_ROUND = re.compile("[1-9]+0+")
_AS_SAID = ""  # The text of a Term whose words stay


class NumberWriter:
    """Each method that returns a Term tries one way to read the words from `first` on."""

    def __init__(self, words: SaidWords, lang: NumberWords, capitalises_nouns: bool) -> None:
        self._words, self._lang, self._capitalises_nouns = words, lang, capitalises_nouns
        self._read = NumberReader(words, lang)

    def numbers(self) -> Iterator[Term]:
        words, done = self._words, 0
        starters = {key for key in set(words.keys) if is_number_word(key, self._lang)}
        ways = self._numeral, self._time, self._year, self._code, self._name, self._ordinal
        for first in [place for place, key in enumerate(words.keys) if key in starters]:
            if first >= done:
                found = next(filter(None, (way(first) for way in (*ways, self._amount))), None)
                if found and found.text and not self._is_in_title(first):
                    yield found
                done = found.stop if found else done

    def _is_in_title(self, first: int) -> bool:
        """As in "Ocean's Eleven", if the text has those capitals itself."""
        written = self._words.written
        is_inside = self._words[first - 1][:1].isalpha()
        return is_inside and written(first).istitle() and written(first - 1)[0].isupper()

    def _numeral(self, first: int) -> Term | None:
        """A recogniser's own digits only get their sign."""
        words, stop = self._words, first + 1
        if not is_numeral(words[first]):
            return None
        text = words.written(first)
        if (scale := words[stop]) in self._lang.scales or scale in self._lang.multipliers:
            text, stop = f"{text} {self._noun(scale)}", stop + 1
        size, form = self._phrase(stop, self._lang.signs)
        has_sign = words[first - 1] in self._lang.spoken_units
        return Term(first, stop + size, form.format(text) if size and not has_sign else _AS_SAID)

    def _time(self, first: int) -> Term | None:
        lang, hour = self._lang, self._read.cardinal(first)
        if not hour or hour.whole > 24:
            return None
        if self._read.going_on(hour.stop) == lang.hour_word:
            minutes = lang.has_minutes_after_hour_word and self._minutes_after(hour.stop + 1)
            if not minutes:
                return Term(first, hour.stop, str(hour.whole))
            clock = f"{hour.whole}:{minutes.whole:02} {self._noun(lang.hour_word)}"
            return Term(first, minutes.stop, clock)
        minutes = self._read.pair(hour.stop)
        if not 0 < hour.whole <= 12 or (minutes and minutes.whole >= 60):
            return None
        clock = f"{hour.whole}:{minutes.whole:02}" if minutes else str(hour.whole)
        stop = (minutes or hour).stop
        size, meridiem = self._phrase(stop, lang.meridiems)
        if size and self._words[stop + size] != "i":  # "Which one am I?"
            has_dot = self._words[stop + size] == "."
            return Term(first, stop + size, f"{clock} {meridiem.removesuffix('.' * has_dot)}")
        is_price = self._words[stop] in lang.articles or self._words[stop] in lang.vague
        is_round = minutes and not minutes.whole % 5
        if is_round and self._words[first - 1] in lang.before_times and not is_price:
            return None if self._goes_on(stop) else Term(first, stop, clock)
        return None

    def _minutes_after(self, place: int) -> Number | None:
        minutes = self._read.cardinal(place) if self._read.going_on(place) else None
        if not minutes or self._words[place] in self._lang.articles or self._goes_on(minutes.stop):
            return None
        return minutes if minutes.whole < 60 and not self._words.follows_pause(place) else None

    def _year(self, first: int) -> Term | None:
        """In two halves. Before 1900 it needs a word such as "in" before it."""
        century = self._read.cardinal(first)
        if not (century and century.stop == first + 1 and 10 < century.whole <= 20):
            return None
        if decade := self._lang.decades.get(self._read.going_on(first + 1)):
            return Term(first, first + 2, f"{century.whole}{decade}")
        rest = self._read.pair(first + 1)
        is_likely = century.whole >= 19 or self._words[first - 1] in self._lang.before_years
        if rest and is_likely and not self._is_measured(rest.stop):
            return Term(first, rest.stop, f"{century.whole}{rest.whole:02}")
        return None

    def _code(self, first: int) -> Term | None:
        groups, words = self._read.digit_groups(first), self._words
        n_digits = sum(len(set(digits)) == 1 and len(digits) for _, digits in groups)
        n_alone = sum(len(digits) == 1 for _, digits in groups)
        is_doubled = any(words[stop - 2] in self._lang.repeats for stop, _ in groups)
        if (n_digits if is_doubled else n_alone) < max(_FEWEST_IN_CODE, len(groups) / 2):
            return None
        stop, code = groups[-1][0], "".join(digits for _, digits in groups)
        if self._is_measured(stop):  # "Two three four percent" is no code.
            is_amount = (
                _ROUND.fullmatch(code) and self._read.going_on(stop) != self._lang.decimal_point
            )
            return self._with_unit(Number(first, stop, int(code))) if is_amount else None
        if not any(words[first - 1 - i] in self._lang.before_codes for i in range(_CUE_REACH)):
            is_short = len(code) == _FEWEST_IN_CODE
            values = [int(digits) for _, digits in groups[:_COUNTED]]
            is_in_order = {b - a for a, b in pairwise(values)} in ({1}, {-1})
            is_counting = is_in_order and (is_short or "1" in code)
            if is_counting or (is_short and len(set(code)) == 1):
                return Term(first, stop, _AS_SAID)
            if words[first] in self._lang.short_zeros and len(code) <= _FEWEST_IN_CODE + 1:
                return None  # "Oh, four five six"
        return Term(first, stop, code)

    def _name(self, first: int) -> Term | None:
        """Such as "Q3", "FY22" or "B2B"."""
        words, letters, number = self._words, self._lang.letters, self._read.amount(first)
        start = first
        while words[start - 1] in letters and first - start < _MOST_LETTERS:
            start -= 1
        if start == first or words.follows_pause(first):
            return None
        if not (number and number.is_plain and number.whole < 100):
            return None
        if self._is_measured(number.stop):
            return None
        ends_name = words[number.stop] in letters and not self._read.cardinal(number.stop + 1)
        ending = words[number.stop] * (ends_name and len(words[number.stop + 1]) != 1)
        name = f"{''.join(words.keys[start:first])}{number.whole}{ending}".upper()
        return Term(start, number.stop + len(ending), name)

    def _ordinal(self, first: int) -> Term | None:
        words, lang, number = self._words, self._lang, self._read.ordinal(first)
        if not number:
            return None
        after = number.stop + (bool(lang.of) and words[number.stop] == lang.of)
        follows_month = bool(lang.of) and self._is_month(first - 1)
        precedes_month = self._is_month(after) and not words.follows_pause(after)
        is_day = number.whole <= 31 and (follows_month or precedes_month)
        is_share = words[number.stop] == lang.of or words[first - 1] in lang.articles
        is_fraction = is_share and words[first - 1] not in lang.before_nouns
        is_unclear = words[number.stop - 1] in lang.ambiguous_ordinals or is_fraction
        is_in_digits = is_day or (number.whole >= _SMALLEST_IN_DIGITS and not is_unclear)
        if self._read.digit(words[first - 1]) and not is_day:  # "One tenth"
            is_in_digits = False
        return Term(first, number.stop, f"{number.whole}{number.ending}" * is_in_digits)

    def _amount(self, first: int) -> Term | None:
        words, lang, number = self._words, self._lang, self._read.amount(first)
        if not number:
            return None
        if words[first] == lang.decimal_point:
            return self._without_whole(number)
        if words[first] in lang.multipliers or words[first] in lang.scales:
            return self._without_count(number)
        if neighbour := self._neighbour_of(number):
            return self._before_neighbour(number, neighbour)
        # "At one point two of them left."
        is_idiom = number.whole == 1 and number.decimals and words[first - 1] in lang.before_times
        if is_idiom and not (number.scale or self._is_measured(number.stop)):
            return Term(first, number.stop, _AS_SAID)
        if (other_end := self._other_end(number)) and not self._has_unit(number):
            return self._start_of_range(number, other_end)
        is_labelled = words[first - 1] in lang.labels or self._is_month(first - 1)
        if self._is_in_digits(number) or (is_labelled and words[first] not in lang.articles):
            return self._with_unit(number)
        return Term(first, number.stop, _AS_SAID)

    def _without_whole(self, number: Number) -> Term | None:
        """Such as "point five percent". In "at this point five people left", it is a noun."""
        if not (number.scale or self._has_unit(number)):
            return None
        is_unclear = self._words[number.first - 1] in self._lang.before_nouns
        return Term(number.first, number.stop, _AS_SAID) if is_unclear else self._with_unit(number)

    def _without_count(self, number: Number) -> Term:
        """Such as "a hundred and five", but not "a hundred times" or "a few hundred dollars"."""
        words, lang, first = self._words, self._lang, number.first
        has_article = words[first - 1] in lang.articles
        before = first - 1 - has_article
        is_vague = words[before - (words[before] == lang.of)] in lang.vague
        is_round = number.stop == first + 1 and not (
            self._has_unit(number) or self._other_end(number)
        )
        if is_vague or is_round or not (has_article or words[first] in lang.multipliers):
            return Term(first, number.stop, _AS_SAID)
        term = self._with_unit(number)
        # The article of "a million dollar deal" belongs to the deal.
        is_attribute = f"{words[term.stop - 1]}s" in lang.signs
        return term._replace(first=first - 1) if has_article and not is_attribute else term

    def _neighbour_of(self, number: Number) -> Number | None:
        """A small number that follows a small one at once, and is no year."""
        if not (number.is_plain and number.whole < 100 and self._read.going_on(number.stop)):
            return None
        other = self._read.amount(number.stop) if not self._year(number.stop) else None
        is_article = self._words[number.first] in self._lang.articles
        return other if other and other.whole < 100 and other.stop and not is_article else None

    def _before_neighbour(self, number: Number, other: Number) -> Term:
        """A unit makes it clear: "fifteen twenty percent" is a range, "two fifty million" one."""
        words, lang, alone = self._words, self._lang, Term(*number[:2], str(number.whole))
        is_range = number.whole <= other.whole <= 2 * number.whole + 1 and number[2:] != other[2:]
        is_measured = other.scale or self._is_measured(other.stop)
        is_apart = words.follows_pause(other.first) and number.whole >= _SMALLEST_IN_DIGITS
        is_labelled = words[number.first - 1] in lang.labels
        if (is_range and is_measured and self._is_in_digits(other)) or is_apart or is_labelled:
            return alone
        has_unit = other.scale or (
            self._has_unit(other) and words[other.stop] not in lang.currencies
        )
        is_taken = words[number.first - 1] in lang.before_nouns | lang.before_years
        is_one = not (is_taken or words.follows_pause(other.first))
        if 0 < number.whole < 10 <= other.whole and has_unit and is_one:
            whole = 100 * number.whole + other.whole
            return self._with_unit(other._replace(first=number.first, whole=whole))
        return Term(number.first, other.stop, _AS_SAID)

    def _other_end(self, number: Number) -> Number | None:
        """Of a range that starts with this number, if that end is in digits."""
        words, lang, link = self._words, self._lang, self._read.going_on(number.stop)
        is_link = link == lang.conjunction and words[number.first - 1] == lang.between
        if not (is_link or link in lang.range_words) or self._year(number.stop + 1):
            return None
        other = self._read.amount(number.stop + 1 + (words[number.stop + 1] in lang.articles))
        return other if other and self._is_in_digits(other) else None

    def _start_of_range(self, number: Number, other_end: Number) -> Term:
        """It shares a sign that stands before the digits: "$5 to $10 million"."""
        _, form = self._phrase(other_end.stop, self._lang.signs)
        shares_sign = form.endswith("{}") and not self._is_year(number)
        digits = self._digits(number)
        return Term(number.first, number.stop, form.format(digits) if shares_sign else digits)

    def _with_unit(self, number: Number) -> Term:
        size, form = self._phrase(number.stop, self._lang.signs)
        stop = number.stop + size
        if size and self._words[number.stop] in self._lang.currencies and not number.scale:
            if number.decimals:
                number = number._replace(decimals=number.decimals.ljust(2, "0"))
            else:
                number, stop = self._with_cents(number, stop)
        return Term(number.first, stop, (form or "{}").format(self._digits(number)))

    def _with_cents(self, number: Number, stop: int) -> tuple[Number, int]:
        words, lang = self._words, self._lang
        first = stop + (words[stop] == lang.conjunction)
        cents = self._read.cardinal(first) if self._read.going_on(first) else None
        if cents and cents.whole < 100:
            is_named = words[cents.stop] in lang.cents
            is_last = first == stop and cents.whole >= 10 and words.has_mark_after(cents.stop - 1)
            if is_named or (is_last and not words.follows_pause(first)):
                return number._replace(decimals=f"{cents.whole:02}"), cents.stop + is_named
        return number, stop

    def _digits(self, number: Number) -> str:
        lang = self._lang
        is_grouped = number.whole >= lang.least_grouped and not self._is_year(number)
        text = f"{number.whole:,}" if is_grouped else str(number.whole)
        text += f".{number.decimals}" if number.decimals else ""
        text = text.translate(_SWAPPED_MARKS) if lang.has_decimal_comma else text
        return f"{text} {self._noun(number.scale)}" if number.scale else text

    def _is_year(self, number: Number) -> bool:
        """Such as "two thousand and five". Few amounts lie so little above two thousand."""
        if not number.is_plain or self._is_measured(number.stop):
            return False
        is_announced = self._words[number.first - 1] in self._lang.before_years
        return 2000 < number.whole < 2050 or (is_announced and 1100 <= number.whole < 2100)

    def _is_in_digits(self, number: Number) -> bool:
        is_half = self._words[number.stop - 1] in self._lang.and_a_half
        is_small = number.whole < _SMALLEST_IN_DIGITS and (number.is_plain or is_half)
        return not is_small or self._has_unit(number)

    def _has_unit(self, number: Number) -> bool:
        size, _ = self._phrase(number.stop, self._lang.signs)
        return bool(size or self._read.going_on(number.stop) in self._lang.units)

    def _is_measured(self, place: int) -> bool:
        """Whether the word there shows that an amount comes before it."""
        lang, word = self._lang, self._read.going_on(place)
        kinds = lang.units, lang.counted, lang.scales, lang.multipliers
        is_point = word == lang.decimal_point and self._read.digit(self._words[place + 1])
        is_unit = any(word in kind for kind in kinds) and word not in lang.ambiguous_ordinals
        return bool(is_point or is_unit or self._phrase(place, lang.signs)[0])

    def _goes_on(self, place: int) -> bool:
        return self._is_measured(place) or bool(self._read.digit(self._read.going_on(place)))

    def _is_month(self, place: int) -> bool:
        """Only its capital tells "May" from "may"."""
        return self._words[place] in self._lang.months and self._words.is_capitalised(place)

    def _phrase(self, place: int, table: Mapping[str, str]) -> tuple[int, str]:
        """How many words there are an entry of the table, and its value."""
        word = self._read.going_on(place)
        if value := table.get(f"{word} {self._words[place + 1]}"):
            return 2, value
        return (1, table[word]) if word in table else (0, "")

    def _noun(self, word: str) -> str:
        return word.capitalize() if self._capitalises_nouns else word


def kept_apart(numbers: list[Term], words: SaidWords) -> list[Term]:
    """Digits that would run together, as in "15 20%", get a comma between them."""
    parted = numbers[:]
    for i, (number, following) in enumerate(pairwise(numbers)):
        is_touching = number.stop == following.first and not words.has_mark_after(number.stop - 1)
        if is_touching and number.text.isdigit() and following.text[0].isdigit():
            parted[i] = number._replace(text=f"{number.text},")
    return parted
