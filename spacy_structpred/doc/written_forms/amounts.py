"""Amounts, with their signs, their ranges and their cents."""

from spacy_structpred.doc.written_forms.dates import as_year
from spacy_structpred.doc.written_forms.number_reader import (
    SMALLEST_IN_DIGITS,
    Number,
    NumberReader,
    is_numeral,
)
from spacy_structpred.doc.written_forms.said_words import Term

_SWAPPED_MARKS = str.maketrans(".,", ",.")
_LAST_CENTURY = 20  # Up to this, two numbers in a row may be a year or a time.


def as_numeral(read: NumberReader, first: int) -> Term | None:
    """A recogniser's own digits only get their sign."""
    words, lang, stop = read.words, read.lang, first + 1
    if not is_numeral(words[first]):
        return None
    text = words.written(first)
    if words[stop] in lang.scales:
        text, stop = f"{text} {read.noun(words[stop])}", stop + 1
    size, form = read.phrase(stop, lang.signs)
    # "5 to $10" and "$5 and 20 cents" would be half done.
    is_part = is_numeral(words[first - 2]) and words[first - 1] in lang.range_words
    is_part |= words[stop + size] == lang.conjunction and words[stop + size + 2] in lang.cents
    if not size or words[first - 1] in lang.spoken_units or (is_part and form.endswith("{}")):
        return Term(first, stop + 1 if words[stop] in lang.multipliers else stop + size)
    return Term(first, stop + size, form.format(text))


def as_amount(read: NumberReader, first: int) -> Term | None:
    words, lang, number = read.words, read.lang, read.amount(first)
    if not number:
        return None
    if words[first] == lang.decimal_point:
        return _without_whole(read, number)
    if words[first] in lang.multipliers or words[first] in lang.scales:
        return _without_count(read, number)
    if neighbour := _neighbour_of(read, number):
        return _before_neighbour(read, number, neighbour)
    if stop := _end_if_unclear(read, number):
        return Term(first, stop)
    if (other_end := _other_end(read, number)) and not read.has_unit(number):
        return _start_of_range(read, number, other_end)
    if _is_in_digits(read, number) or _is_labelled(read, number):
        return with_unit(read, number)
    return Term(first, number.stop)


def with_unit(read: NumberReader, number: Number) -> Term:
    size, form = read.phrase(number.stop, read.lang.signs)
    stop = number.stop + size
    if size and read.words[number.stop] in read.lang.currencies and not number.scale:
        if number.decimals:
            number = number._replace(decimals=number.decimals.ljust(2, "0"))
        else:
            number, stop = _with_cents(read, number, stop)
    return Term(number.first, stop, (form or "{}").format(_digits(read, number)))


def _without_whole(read: NumberReader, number: Number) -> Term | None:
    """Such as "point five percent". In "at this point five people left", it is a noun."""
    if not (number.scale or read.has_unit(number)):
        return None
    is_unclear = read.words[number.first - 1] in read.lang.before_nouns
    return Term(number.first, number.stop) if is_unclear else with_unit(read, number)


def _without_count(read: NumberReader, number: Number) -> Term:
    """Such as "a hundred and five", but not "a hundred times" or "a few hundred dollars"."""
    words, lang, first = read.words, read.lang, number.first
    has_article = words[first - 1] in lang.articles
    before = first - 2 if has_article else first - 1
    is_vague = words[before - 1 if words[before] == lang.of else before] in lang.vague
    is_figure = number.stop > first + 1 or read.has_unit(number) or _other_end(read, number)
    if is_vague or not (is_figure and (has_article or words[first] in lang.multipliers)):
        return Term(first, number.stop)
    term = with_unit(read, number)
    # The article of "a million dollar deal" belongs to the deal.
    is_attribute = words[term.stop - 1] + lang.plural_ending in lang.signs and lang.plural_ending
    return term._replace(first=first - 1) if has_article and not is_attribute else term


def _neighbour_of(read: NumberReader, number: Number) -> Number | None:
    """A small number that follows a small one at once, and is no year."""
    if not (number.is_plain and number.whole < 100 and read.going_on(number.stop)):
        return None
    if read.words[number.first] in read.lang.articles or as_year(read, number.stop):
        return None
    other = read.amount(number.stop)
    return other if other and other.whole < 100 else None


def _before_neighbour(read: NumberReader, number: Number, other: Number) -> Term:
    """A unit makes it clear: "fifteen twenty percent" is a range, and "two fifty million" one."""
    words, lang, before = read.words, read.lang, read.words[number.first - 1]
    if number.whole == other.whole and not other.is_plain:  # The speaker has started again.
        return Term(number.first, number.stop)
    is_parted = words.follows_pause(other.first)
    is_near = number.whole < other.whole <= 2 * number.whole + 1
    is_next = other.whole == number.whole + 1 and number.whole > _LAST_CENTURY
    is_range = is_next or (is_near and (other.scale or read.is_measured(other.stop)))
    # With a decimal comma, "3, 4" would look like one number.
    if is_range and _is_in_digits(read, other) and not lang.has_decimal_comma:
        return Term(number.first, number.stop, str(number.whole))
    if before in lang.labels or (is_parted and number.whole >= SMALLEST_IN_DIGITS):
        return Term(number.first, number.stop, str(number.whole))
    has_unit = other.scale or (read.has_unit(other) and words[other.stop] not in lang.currencies)
    is_taken = before in lang.before_nouns or before in lang.before_years
    if 0 < number.whole < 10 <= other.whole and has_unit and not (is_taken or is_parted or is_near):
        whole = 100 * number.whole + other.whole
        return with_unit(read, other._replace(first=number.first, whole=whole))
    return Term(number.first, other.stop)


def _end_if_unclear(read: NumberReader, number: Number) -> int | None:
    words, lang, first = read.words, read.lang, number.first
    # "At one point two of them left."
    if number.whole == 1 and number.decimals and words[first - 1] in lang.before_times:
        is_figure = number.scale and not words.is_capitalised(first - 1)
        return None if is_figure or read.has_unit(number) else number.stop
    # "A dollar fifty"
    if words[first - 1] in lang.currencies and words[first - 2] in lang.articles:
        return None if read.is_measured(number.stop) else number.stop
    # "Ten thousand, three hundred"
    is_round = number.scale or (number.whole >= 1000 and words[number.stop - 1] in lang.multipliers)
    rest = read.cardinal(number.stop + 1) if is_round and words[number.stop] == "," else None
    if rest and rest.whole >= 100 and words[rest.stop] not in lang.scales:
        is_smaller = rest.whole < (lang.scales[number.scale] if number.scale else 1000)
        return rest.stop if is_smaller and not as_year(read, rest.first) else None
    return None


def _other_end(read: NumberReader, number: Number) -> Number | None:
    """Of a range that starts with this number, if that end is in digits."""
    words, lang, link = read.words, read.lang, read.going_on(number.stop)
    is_link = link == lang.conjunction and words[number.first - 1] == lang.between
    start = number.stop + 1
    if not (is_link or link in lang.range_words) or as_year(read, start):
        return None
    has_article = words[start] in lang.articles and not read.cardinal(start)
    other = read.amount(start + 1 if has_article else start)
    return other if other and _is_in_digits(read, other) else None


def _start_of_range(read: NumberReader, number: Number, other: Number) -> Term:
    """It shares a sign that stands before the digits: "$5 to $10 million"."""
    # "Two to three hundred" may start at 2 or at 200.
    last = read.words[other.stop - 1 - bool(other.scale)]
    size = next((value for word, value in read.lang.multipliers.items() if last.endswith(word)), 0)
    if not number.scale and 0 < number.whole * size < other.whole:
        return Term(number.first, other.stop)
    _, form = read.phrase(other.stop, read.lang.signs)
    shares_sign = form.endswith("{}") and not _is_year(read, number)
    digits = _digits(read, number)
    return Term(number.first, number.stop, form.format(digits) if shares_sign else digits)


def _with_cents(read: NumberReader, number: Number, stop: int) -> tuple[Number, int]:
    words, lang = read.words, read.lang
    first = stop + 1 if words[stop] == lang.conjunction else stop
    cents = read.cardinal(first) if read.going_on(first) else None
    if not (cents and cents.whole < 100):
        return number, stop
    whole = number._replace(decimals=f"{cents.whole:02}")
    if words[cents.stop] in lang.cents:
        return whole, cents.stop + 1
    is_last = first == stop and cents.whole >= 10 and words.has_mark_after(cents.stop - 1)
    return (whole, cents.stop) if is_last and not words.follows_pause(first) else (number, stop)


def _digits(read: NumberReader, number: Number) -> str:
    is_grouped = number.whole >= read.lang.least_grouped and not _is_year(read, number)
    text = f"{number.whole:,}" if is_grouped else str(number.whole)
    text += f".{number.decimals}" if number.decimals else ""
    text = text.translate(_SWAPPED_MARKS) if read.lang.has_decimal_comma else text
    return f"{text} {read.noun(number.scale)}" if number.scale else text


def _is_year(read: NumberReader, number: Number) -> bool:
    """Such as "two thousand and five". Few amounts lie so little above two thousand."""
    if not number.is_plain or read.is_measured(number.stop):
        return False
    is_announced = read.words[number.first - 1] in read.lang.before_years
    return 2000 < number.whole < 2050 or (is_announced and 1100 <= number.whole < 2100)


def _is_in_digits(read: NumberReader, number: Number) -> bool:
    is_half = read.words[number.stop - 1] in read.lang.and_a_half
    is_small = number.whole < SMALLEST_IN_DIGITS and (number.is_plain or is_half)
    return not is_small or read.has_unit(number)


def _is_labelled(read: NumberReader, number: Number) -> bool:
    """As in "slide four", but not "in this phase one thing matters" or "in May two left"."""
    words, first = read.words, number.first
    if words.follows_pause(first) or words[first] in read.lang.articles:
        return False
    is_last = words.has_mark_after(number.stop - 1) or bool(as_year(read, number.stop))
    if read.is_month(first - 1):
        return is_last
    return words[first - 1] in read.lang.labels and (number.whole != 1 or is_last)
