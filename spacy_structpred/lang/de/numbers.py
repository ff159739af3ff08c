"""German numbers, as DIN 5008 has them. Currencies stay words, as in newspapers."""

from string import ascii_lowercase

from spacy_structpred.lang.number_words import NumberWords

_UNITS = """uhr cent pfund franken yen grad kilometer kilometern meter metern zentimeter millimeter
    quadratmeter hektar kilogramm kilo gramm milligramm liter milliliter tonnen prozentpunkte
    prozentpunkten kilowattstunden megawatt gigawatt megabyte gigabyte volt""".split()
_COUNTED = """sekunden minuten stunden tage tagen wochen monate monaten jahre jahren mal leute
    menschen personen""".split()
_MONTHS = """januar jänner februar märz april mai juni juli august september oktober november
    dezember""".split()

NUMBERS = NumberWords(
    code="de",
    decimal_point="komma",
    multipliers={"hundert": 100, "tausend": 1000},
    scales=dict.fromkeys(["million", "millionen"], 10**6)
    | dict.fromkeys(["milliarde", "milliarden"], 10**9)
    | dict.fromkeys(["billion", "billionen"], 10**12),
    articles={"ein", "eine", "einer", "einem", "einen"},
    conjunction="und",
    joins_tens=True,
    spoken_units={"%": "Prozent", "€": "Euro", "$": "Dollar", "£": "Pfund"},
    signs={"prozent": "{} %", "euro": "{} Euro", "dollar": "{} Dollar"},
    currencies={"euro", "dollar"},
    cents={"cent"},
    units=set(_UNITS),
    counted=set(_COUNTED),
    hour_word="uhr",
    has_minutes_after_hour_word=True,
    labels=set("folie seite kapitel artikel paragraf paragraph absatz version raum gleis".split()),
    months=set(_MONTHS),
    between="zwischen",
    range_words={"bis", "oder"},
    before_years={"jahr", "jahre", "seit", *_MONTHS},
    before_codes=set("nummer telefonnummer code pin durchwahl raum flug postleitzahl".split()),
    before_nouns={"das", "ein", "kein", "dem"},
    vague={"paar", "einige", "einigen", "mehrere", "mehreren", "viele", "vielen", "etliche"},
    letters=set(ascii_lowercase) - set("osx"),
    has_decimal_comma=True,
    least_grouped=10_000,
)
