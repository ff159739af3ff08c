"""The sentences that the bundled pipeline finds in text as people write it. `|` is a boundary."""

import pytest
import spacy

from tests.support.helpers import SAMPLES, assert_well_parsed, starts_of

CASES = {
    "closing quote": [
        'He muttered, "It will snow." |He went back inside.',
        "“Is that all?” |Nobody answered her.",
        "She left early. |(The others stayed.) |We met her later.",
    ],
    "opening quote": [
        'Prices rose last year.\n|"We expect more," the minister said.',
        "The door opened. |“Come in,” said the clerk.",
    ],
    "blank line": [
        "Late Fees\n\n|Members pay ten cents a day.",
        "we talked about the\r\n \r\n|plan for next year",
    ],
    "list": [
        "It has two changes.\n|- The menu loads faster\n|- Search ignores accents",
        "It has two changes. |- The menu loads faster. |- Search ignores accents.",
        "It has two changes. |• The menu loads faster. |• Search ignores accents.",
        "Follow these steps.\n|1. Open the lid.\n|2. Pour in the water.",
    ],
    "abbreviation": [
        "It is plotted in Fig. 4 and follows from Eq. 2 in the appendix.",
        "Dr. Okafor met Prof. Lind in St. Louis on Jan. 3 last year.",
        "We meet at approx. 3 p.m. on Monday.",
    ],
    "colon": ["He had one rule: Never be late."],
    "spoken number": ["my order number is four five six seven"],
    "final letter": [
        "So we moved to plan B. |The new schedule starts on Monday.",
        "She has lived in the U.S. |Her brother never left home.",
    ],
    "final number": [
        "Please turn to page 2. |Read the first paragraph.",
        "He stayed there until July.[6] |An uncle paid the fees.",
    ],
    "no mark": [
        "By the time he reached Pier 9 Captain Ruiz had hired a cook.",
        "Last Friday, Tom Berg, a reporter at the Courier, reached the town.",
    ],
    "wrapped lines": [
        "The board has consid-\nered it and recom-\nmends that the scheme go ahead.",
        "We took the early train to\nLondon, where a friend of\nMary met us. |It was late.",
    ],
    "ellipsis": ["Well . . . that was not what we ordered.", "I thought... maybe you would come."],
    "emoji": ["We finally moved in! 🎉 |The kitchen is huge.", "Thanks a lot :) |See you soon."],
    "title case": ["We Packed The Van Before Lunch. |It Started Raining Soon After."],
    "capitals for names": ["we met Anna in Paris last week |she works for Siemens now"],
}


@pytest.mark.parametrize("text", [text for texts in CASES.values() for text in texts])
def test_sentences(bundled, text):
    doc = bundled(text.replace("|", ""))
    assert [sentence.text_with_ws for sentence in doc.sents] == text.split("|")
    assert_well_parsed(doc)


def test_a_blank_line_binds_any_new_model_unless_a_preset_forbids_it(segparser):
    text = "Nora bought a\n\nkettle"
    assert starts_of(segparser(text)) == [0, 4]
    doc = segparser.make_doc(text)
    doc[4].is_sent_start = False
    assert starts_of(segparser(doc)) == [0]


def test_a_released_model_still_sees_no_blank_line():
    nlp = spacy.load(SAMPLES / "format_1", exclude=["tokenizer"])
    assert starts_of(nlp("Nora bought a\n\nkettle")) == [0]
