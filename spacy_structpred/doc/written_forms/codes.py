"""Numbers that are no amounts: strings of digits, versions, and names such as "Q3"."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from spacy_structpred.doc.written_forms.amounts import with_unit
from spacy_structpred.doc.written_forms.number_reader import Number, NumberReader
from spacy_structpred.doc.written_forms.said_words import Term

_FEWEST_DIGITS, _MOST_GROUPS = 3, 32
_COUNTED = 5  # So many digits in order show that somebody counts.
_CUE_REACH = 4  # In words, as in "my number is ..."
_ROUND = re.compile("[1-9]+0+")


class _Group(NamedTuple):
    """A part of a string such as "four double oh twelve"."""

    stop: int
    digits: str
    n_alone: int  # Those of its digits that were said one by one


def as_code(read: NumberReader, first: int) -> Term | None:
    words, lang, groups = read.words, read.lang, list(islice(_groups(read, first), _MOST_GROUPS))
    if sum(group.n_alone for group in groups) < max(_FEWEST_DIGITS, len(groups) / 2):
        return None
    stop, code = groups[-1].stop, "".join(group.digits for group in groups)
    if read.is_measured(stop):  # "Four oh oh tons" is one number, but not "two three four tons".
        is_amount = _ROUND.fullmatch(code) and read.going_on(stop) != lang.decimal_point
        return with_unit(read, Number(first, stop, int(code))) if is_amount else None
    if not any(words[first - 1 - i] in lang.before_codes for i in range(_CUE_REACH)):
        if _is_counting_or_stutter(groups, code):
            return Term(first, stop)
        if words[first] in lang.short_zeros and len(code) <= _FEWEST_DIGITS + 1:
            return None  # "Oh, four five six"
    return Term(first, stop, code)


def as_version(read: NumberReader, first: int) -> Term | None:
    """Such as "one point two point three"."""
    parts = [read.cardinal(first)]
    while (last := parts[-1]) and read.words[last.stop] == read.lang.decimal_point:
        parts.append(read.cardinal(last.stop + 1) if len(parts) < _MOST_GROUPS else None)
    whole = list(filter(None, parts))
    if len(whole) < 3 or read.is_measured(whole[-1].stop):
        return None
    return Term(first, whole[-1].stop, ".".join(str(part.whole) for part in whole))


def as_name(read: NumberReader, first: int) -> Term | None:
    """Such as "Q3", "FY22" or "B2B". The last letter of "u s" starts none."""
    words, lang, start = read.words, read.lang, first - 1
    if len(words[start]) == 1 and words[start - 1] + words[start] in lang.prefixes:
        start -= 1
    is_letter = words[start] in lang.letters and words[start - 1] not in lang.letters
    if not (is_letter or "".join(words.keys[start:first]) in lang.prefixes):
        return None
    number = None if words.follows_pause(first) else read.amount(first)
    if not (number and number.is_plain and number.whole < 100) or read.is_measured(number.stop):
        return None
    stop = number.stop
    if words[stop] in lang.letters and len(words[stop + 1]) != 1 and not read.cardinal(stop + 1):
        stop += 1
    name = "".join([*words.keys[start:first], str(number.whole), *words.keys[number.stop : stop]])
    return Term(start, stop, name.upper())


def _groups(read: NumberReader, first: int) -> Iterator[_Group]:
    place = first
    while group := _group_at(read, place, is_first=place == first):
        yield group
        place = group.stop


def _group_at(read: NumberReader, place: int, is_first: bool) -> _Group | None:
    words, repeats, number = read.words, read.lang.repeats, read.cardinal(place)
    if words[place] in repeats and (digit := read.digit(words[place + 1])):
        count = 2 + repeats.index(words[place])
        return _Group(place + 2, digit * count, count)
    if number and number.whole >= 10 and (is_first or read.going_on(place)):
        # In "eight hundred five five five", the first five is a digit of its own.
        last = read.digit(words[number.stop - 1])
        if (
            last
            and words[number.stop - 2] in read.lang.multipliers
            and read.digit(words[number.stop])
        ):
            return _Group(number.stop - 1, str(number.whole - int(last)), 0)
        return _Group(number.stop, str(number.whole), 0)
    digit = read.digit(words[place])
    return _Group(place + 1, digit, 1) if digit else None


def _is_counting_or_stutter(groups: list[_Group], code: str) -> bool:
    values = [int(group.digits) for group in groups[:_COUNTED]]
    steps = {after - before for before, after in pairwise(values)}
    if len(code) == _FEWEST_DIGITS:
        return steps in ({1}, {-1}, {0})
    return steps in ({1}, {-1}) and "1" in code
