"""English numbers, in the style of news and of company reports."""

import re
from string import ascii_lowercase

from spacy_structpred.lang.number_words import NumberWords

_DECADES = "twenties thirties forties fifties sixties seventies eighties nineties".split()
_UNITS = """cent cents pence pound pounds yen yuan rupees crore crores lakh lakhs francs pesos basis
    bps percentage degree degrees miles kilometers kilometres meters metres centimeters millimeters
    inches kilograms kilos grams milligrams liters litres milliliters tons tonnes megabytes
    gigabytes terabytes kilowatts megawatts gigawatts volts""".split()
_COUNTED = """seconds minute minutes hour hours days weeks months years times people feet
    inch foot mile meter day week month points bucks employees students""".split()
_MONTHS = """january february march april may june july august september october november
    december""".split()

NUMBERS = NumberWords(
    code="en",
    decimal_point="point",
    short_zeros=("oh", "o"),
    repeats=("double", "triple"),
    multipliers={"hundred": 100, "thousand": 1000},
    scales={"million": 10**6, "billion": 10**9, "trillion": 10**12},
    articles={"a"},
    conjunction="and",
    and_a_half=("and", "a", "half"),
    decades={word: f"{tens}0s" for tens, word in enumerate(_DECADES, 2)} | {"hundreds": "00s"},
    plural_ending="s",
    plural=re.compile("[^aisu']s$"),
    ordinal_endings={"st", "nd", "rd", "th"},
    ambiguous_ordinals={"second"},
    spoken_units={"%": "percent", "$": "dollars", "£": "pounds", "€": "euros"},
    # Pounds may be a weight.
    signs={"percent": "{}%", "per cent": "{}%", "x": "{}x"}
    | dict.fromkeys(["dollar", "dollars"], "${}")
    | dict.fromkeys(["euro", "euros"], "€{}"),
    currencies={"dollar", "dollars", "euro", "euros"},
    cents={"cent", "cents"},
    units=set(_UNITS),
    counted=set(_COUNTED),
    hour_word="o'clock",
    meridiems=dict.fromkeys(["am", "a m", "a.m"], "a.m.")
    | dict.fromkeys(["pm", "p m", "p.m"], "p.m."),
    like_meridiems={"am i"},
    labels=set("slide slides page pages chapter section phase version room tier episode".split()),
    months=set(_MONTHS),
    of="of",
    between="between",
    range_words={"to", "or", "through", "past"},
    before_years={"in", "since", "until", "year", "fiscal", "circa", *_MONTHS},
    before_times={"at", "until", "till", "around", "by", "before", "after", "it's"},
    before_codes=set("number code pin extension room flight dial call zip id account".split()),
    before_nouns=set("the this that some any which what one my your his her our their".split()),
    vague={"few", "several", "couple", "many", "some", "half", "quarter", "per"},
    letters=set(ascii_lowercase) - set("aiox"),
    prefixes={"fy"},
)
