"""How a language says numbers, and how its editors write them. Words are in lower case."""

import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True, eq=False)
class NumberWords:
    code: str = ""  # Of the language, for text2num. Without one, spoken numbers cannot be read.

    # The parts of a number
    decimal_point: str = ""
    short_zeros: Sequence[str] = ()  # In a string of digits
    repeats: Sequence[str] = ()  # Before a digit that stands twice, three times and so on
    multipliers: Mapping[str, int] = field(default_factory=dict)  # Those below a million
    scales: Mapping[str, int] = field(default_factory=dict)  # They stay words after digits.
    articles: Set[str] = frozenset()  # They mean one before a multiplier or a scale.
    conjunction: str = ""
    joins_tens: bool = False  # The conjunction stands between units and tens too.
    and_a_half: Sequence[str] = ()
    decades: Mapping[str, str] = field(default_factory=dict)
    plural_ending: str = ""
    plural: re.Pattern[str] | None = None  # It finds the end of what is likely a plural noun.
    ordinal_endings: Set[str] = frozenset()
    ambiguous_ordinals: Set[str] = frozenset()  # They are units too.

    # What follows a number
    spoken_units: Mapping[str, str] = field(default_factory=dict)  # By their signs
    signs: Mapping[str, str] = field(default_factory=dict)  # How a number with each is written
    currencies: Set[str] = frozenset()
    cents: Set[str] = frozenset()
    units: Set[str] = frozenset()  # Even a small number is in digits before these.
    counted: Set[str] = frozenset()  # Two numbers before one of these are no year and no time.
    hour_word: str = ""
    has_minutes_after_hour_word: bool = False
    meridiems: Mapping[str, str] = field(default_factory=dict)
    like_meridiems: Set[str] = frozenset()

    # What comes before one
    labels: Set[str] = frozenset()  # Even a small number is in digits after these.
    months: Set[str] = frozenset()
    of: str = ""  # Between a day and its month
    between: str = ""
    range_words: Set[str] = frozenset()
    before_years: Set[str] = frozenset()
    before_times: Set[str] = frozenset()
    before_codes: Set[str] = frozenset()
    before_nouns: Set[str] = frozenset()  # After these, the word for a decimal point is a noun.
    vague: Set[str] = frozenset()  # As in "a few hundred"
    letters: Set[str] = frozenset()  # Those that make one name with a number, as in "Q3"
    prefixes: Set[str] = frozenset()  # The same for two letters

    # Digits
    has_decimal_comma: bool = False  # A full stop then parts the thousands.
    least_grouped: int = 1000
