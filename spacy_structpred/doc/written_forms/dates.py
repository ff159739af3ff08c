"""Times, years and ordinals."""

from spacy_structpred.doc.written_forms.number_reader import (
    SMALLEST_IN_DIGITS,
    Number,
    NumberReader,
)
from spacy_structpred.doc.written_forms.said_words import Term


def as_time(read: NumberReader, first: int) -> Term | None:
    words, lang, hour = read.words, read.lang, read.cardinal(first)
    if not hour or hour.whole > 24:
        return None
    if read.going_on(hour.stop) == lang.hour_word:
        return _with_hour_word(read, hour)
    minutes = read.pair(hour.stop)
    if not 0 < hour.whole <= 12 or (minutes and minutes.whole >= 60):
        return None
    clock = f"{hour.whole}:{minutes.whole:02}" if minutes else str(hour.whole)
    stop = (minutes or hour).stop
    size, meridiem = read.phrase(stop, lang.meridiems)
    if size and (minutes or f"{words[stop]} {words[stop + 1]}" not in lang.like_meridiems):
        return Term(first, stop + size, f"{clock} {meridiem}")
    # "At nine ninety" and "at two fifty a share" are prices.
    is_round = minutes and not minutes.whole % 5
    is_price = words[stop] in lang.articles or words[stop] in lang.vague
    if is_round and words[first - 1] in lang.before_times and not is_price:
        return None if _is_amount(read, stop) else Term(first, stop, clock)
    return None


def as_year(read: NumberReader, first: int) -> Term | None:
    """In two halves. Before 1900 it needs a word such as "in" before it."""
    century = read.cardinal(first)
    if not (century and century.stop == first + 1 and 10 < century.whole <= 20):
        return None
    if decade := read.lang.decades.get(read.going_on(first + 1)):
        return Term(first, first + 2, f"{century.whole}{decade}")
    rest = read.pair(first + 1)
    is_likely = century.whole >= 19 or read.words[first - 1] in read.lang.before_years
    if rest and is_likely and not read.is_measured(rest.stop):
        return Term(first, rest.stop, f"{century.whole}{rest.whole:02}")
    return None


def as_ordinal(read: NumberReader, first: int) -> Term | None:
    if not (number := read.ordinal(first)):
        return None
    is_large = number.whole >= SMALLEST_IN_DIGITS and not _may_be_no_ordinal(read, number)
    if is_large or _is_day(read, number):
        return Term(first, number.stop, f"{number.whole}{number.ending}")
    return Term(first, number.stop)


def _with_hour_word(read: NumberReader, hour: Number) -> Term:
    """As in "nine o'clock" and "acht Uhr zehn"."""
    lang, place = read.lang, hour.stop + 1
    may_follow = lang.has_minutes_after_hour_word and not read.words.follows_pause(place)
    minutes = may_follow and read.words[place] not in lang.articles and read.cardinal(place)
    if not minutes or minutes.whole >= 60 or _is_amount(read, minutes.stop):
        return Term(hour.first, hour.stop, str(hour.whole))
    clock = f"{hour.whole}:{minutes.whole:02} {read.noun(lang.hour_word)}"
    return Term(hour.first, minutes.stop, clock)


def _is_amount(read: NumberReader, stop: int) -> bool:
    """Whether the next word shows that those before it are no time."""
    word, plural = read.going_on(stop), read.lang.plural
    return read.is_measured(stop) or bool(read.digit(word) or (plural and plural.search(word)))


def _is_day(read: NumberReader, number: Number) -> bool:
    of = read.lang.of
    after = number.stop + 1 if of and read.words[number.stop] == of else number.stop
    follows_month = bool(of) and read.is_month(number.first - 1)
    precedes_month = read.is_month(after) and not read.words.follows_pause(after)
    return number.whole <= 31 and (follows_month or precedes_month)


def _may_be_no_ordinal(read: NumberReader, number: Number) -> bool:
    """As in "a thirty second delay", "one tenth" and "a hundredth of it"."""
    words, lang, before = read.words, read.lang, read.words[number.first - 1]
    is_share = before in lang.articles or (bool(lang.of) and words[number.stop] == lang.of)
    is_fraction = bool(read.digit(before)) or (is_share and before not in lang.before_nouns)
    return is_fraction or words[number.stop - 1] in lang.ambiguous_ordinals
