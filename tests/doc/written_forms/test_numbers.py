import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_structpred.doc.edited_string import EditedString
from spacy_structpred.doc.written_forms.rewriter import Rewriter
from spacy_structpred.lang import language


def written(text, code="en", restored=()):
    rows = Rewriter(language(code), True, []).rows(text, restored, [], [], lambda start: False)
    return EditedString(text, map(tuple, rows)).text


def cases(table):
    """A line without an arrow must stay as it is."""
    lines = (line.strip().partition(" > ") for line in table.strip().splitlines())
    return [(said, expected or said) for said, _, expected in lines]


ENGLISH = """
    we hired forty two people > we hired 42 people
    twenty-five-year-old whisky > 25-year-old whisky
    a hundred and five rooms > 105 rooms
    three thousand four hundred and six cars > 3,406 cars
    fifteen hundred seats > 1,500 seats
    seven million viewers > 7 million viewers
    two million three hundred thousand visits > 2,300,000 visits
    one point five trillion yen > 1.5 trillion yen
    two and a half billion > 2.5 billion
    three point oh four > 3.04
    oh point eight billion > 0.8 billion
    up point five percent > up 0.5%
    six per cent > 6%
    a hundred percent > 100%
    five to ten percent > 5 to 10%
    fifteen twenty percent > 15, 20%
    pages forty one forty two > pages 41, 42
    sixty three sixty four > 63, 64
    two fifty basis points > 250 basis points
    between two hundred and three hundred > between 200 and 300
    between two hundred and fifty > between 200 and 50
    from ten million twenty million went > from 10 million 20 million went
    nine dollars and five cents > $9.05
    twelve and a half euros > €12.50
    five to ten million dollars > $5 to $10 million
    a million dollar deal > a $1 million deal
    it costs a million dollars > it costs $1 million
    30 million dollars and 4 percent > $30 million and 4%
    in nineteen eighty four > in 1984
    since two thousand and nine > since 2009
    twenty oh five > 2005
    in seventeen eighty nine > in 1789
    the nineteen sixties > the 1960s
    twenty twenty twenty twenty one > 2020, 2021
    two thousand twenty dollars > $2,020
    on March third > on March 3rd
    the first of May > the 1st of May
    the twenty first century > the 21st century
    at six forty five > at 6:45
    ten oh five a m > 10:05 a.m.
    Come at seven pm. > Come at 7 p.m.
    nine o'clock > 9 o'clock
    dial five five five oh one nine nine > dial 5550199
    double oh seven one > 0071
    my pin is one two three four > my pin is 1234
    see slide four > see slide 4
    in q three of f y twenty two > in Q3 of FY22
    call one eight hundred five five five one two one two > call 18005551212
    version one point two point three > version 1.2.3
    at five pm i left > at 5 p.m. i left
    five million and twenty thousand dollars > $5,020,000
    from fifty to two hundred > from 50 to 200
    two hundred three hundred people > 200, 300 people
    in the u s ten firms failed > in the u s 10 firms failed
    twenty to thirty thousand dollars
    between two and three hundred people
    twenty-five thousand, three hundred dollars
    a dollar fifty
    In May one customer left
    in this phase one thing matters
    At one point five million people lived here
    5 to 10 dollars or 3 hundred dollars
    up twenty, uh, five percent > up 25%
    one of them had a second thought
    no one knows which one am i
    two or three of the five
    a hundred times and a million reasons
    a few hundred dollars and half a million dollars
    tens of thousands, hundreds of millions
    two thirds and one tenth
    a thirty second delay
    you may first ask
    fifty fifty and twenty four seven
    it costs two fifty
    one two three go
    four, five, six
    at one point two of them left
    at this point five people left
    as a percent of sales
    We saw Ocean's Eleven
    $5 million or 3.5
    see example.com/twenty
"""
GERMAN = """
    dreiundvierzig leute > 43 leute
    zwei hundert ein und zwanzig > 221
    zwölftausendfünfhundert stück > 12.500 stück
    im jahr neunzehnhundertneunundachtzig > im jahr 1989
    drei komma fünf prozent > 3,5 %
    zwei komma vier milliarden euro > 2,4 Milliarden Euro
    eine million euro > 1 Million Euro
    vier euro neunzig > 4,90 Euro
    um acht uhr fünfzehn > um 8:15 Uhr
    um ein uhr > um 1 uhr
    am dritten Oktober > am 3. Oktober
    zum fünfzigsten mal > zum 50. mal
    null acht neun zwo vier > 08924
    zwischen fünf und zwanzig euro > zwischen 5 und 20 Euro
    Es war der dreißigste. Dann kam er. > Es war der 30. Dann kam er.
    drei vier prozent
    zwei bis dreihundert euro
    einer von ihnen hat ein haus und eine katze
    tausend dank und ein paar hundert euro
    gib acht und achte auf die zwei
"""


@pytest.mark.parametrize(("said", "expected"), cases(ENGLISH))
def test_english(said, expected):
    assert written(said) == expected


@pytest.mark.parametrize(("said", "expected"), cases(GERMAN))
def test_german(said, expected):
    assert written(said, "de") == expected


def test_a_restored_stop_parts_two_numbers_but_not_a_number_and_its_unit():
    assert written("twenty one left", restored=[[0, 6, "twenty", "."]]) == "20 one left"
    assert written("twenty percent", restored=[[0, 6, "twenty", "."]]) == "20%"


def test_two_numbers_are_no_time_before_a_plural():
    assert ":" not in written("we looked at ten fifteen houses")


def test_no_number_reaches_over_a_paragraph():
    assert written("twenty\n\nfive percent") == "20\n\n5%"


@pytest.mark.parametrize(("code", "unit"), [("en", "percent"), ("de", "prozent")])
@given(st.integers(0, 10**12 - 1))
def test_any_amount_keeps_its_value(code, unit, value):
    num2words = pytest.importorskip("num2words").num2words
    text = written(f"{num2words(value, lang=code).replace(',', '').lower()} {unit}", code)
    digits, scale = re.fullmatch(r"([\d.,]+) ?(\w*) ?%", text).groups()
    scales = language(code).numbers.scales
    assert int(re.sub(r"\D", "", digits)) * scales.get(scale.lower(), 1) == value


PARTS = """one two oh double twenty fifteen hundred thousand million point and a half percent
    dollars cents to between at p m o'clock first second March of q 5 , . uh cat""".split()


@given(st.lists(st.sampled_from(PARTS), max_size=9))
def test_no_other_word_is_lost(words):
    assert written(" ".join(words)).count("cat") == words.count("cat")
