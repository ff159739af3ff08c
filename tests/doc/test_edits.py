"""Edits of any length, and the offsets and times between the two texts."""

import io
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_structpred.doc.edits import EditedText
from spacy_structpred.doc.extensions.readable import punctuated, readable, true_case
from spacy_structpred.doc.offset_rows import RESTORED
from spacy_structpred.formats import write_srt
from tests.support.timed import timed_doc

VOCAB = Vocab()
SAID = "um we sold twenty five in ny"
SHOWN = "We sold 25 in New York."


@st.composite
def edited_letters(draw):
    """A Doc with a token for each letter, and edits of every kind."""
    letters = draw(st.text("abc", min_size=1, max_size=12))
    places = sorted(draw(st.lists(st.integers(0, len(letters)), max_size=10)))
    extents = zip(places[::2], places[1::2])
    edits = [(start, end, draw(st.text("XYZ", max_size=3))) for start, end in extents]
    return Doc(VOCAB, list(letters), [False] * len(letters)), edits


@given(edited_letters())
def test_the_text_is_that_of_editing_from_the_end(case):
    doc, edits = case
    text = doc.text
    for start, end, new in reversed(edits):
        text = text[:start] + new + text[end:]
    edited = EditedText(doc, edits)
    assert edited.text == text
    assert [text[start:end] for _, _, start, end, _ in edited.replacements] == [
        new for _, _, new in edits
    ]


@given(edited_letters(), st.sets(st.integers(1, 11)))
def test_parts_and_spans_join_up_to_the_whole(case, cuts):
    doc, edits = case
    whole = EditedText(doc, edits)
    extents = list(pairwise([0, *sorted(cut for cut in cuts if cut < len(doc)), len(doc)]))
    parts = [whole.part(start, end) for start, end in extents]
    assert "".join(parts) == whole.text
    assert [EditedText(doc[start:end], edits).text for start, end in extents] == parts


@given(edited_letters())
def test_each_character_leads_back_to_where_it_came_from(case):
    doc, edits = case
    edited = EditedText(doc, edits)
    for place, character in enumerate(edited.text):
        start, end = edited.origin_of(place, place + 1)
        if character.islower():
            assert (doc.text[start:end], edited.part(start, end).count(character)) == (character, 1)
        else:
            assert any(s <= start <= end <= e and character in new for s, e, new in edits)
        if start < end:
            assert edited.offset_of(start) <= place < edited.offset_of(end)


@pytest.fixture
def sale(blank):
    """A word a second, with a deletion, a capital, a shorter and a longer replacement."""
    doc = timed_doc(blank, *((word, i, i + 1.0) for i, word in enumerate(SAID.split())))
    rows = [[0, 3, "", ""], [3, 5, "We", ""], [11, 22, "25", ""], [26, 28, "New York", "."]]
    RESTORED.set(doc, rows)
    return doc


def test_readable_text_takes_replacements_of_any_length(sale):
    assert readable(sale) == SHOWN
    assert [readable(sale[:4]), readable(sale[4:])] == ["We sold 25", " in New York."]
    assert list(map(true_case, sale)) == ["", "We", "sold", "25", "", "in", "New York"]


@pytest.mark.parametrize(
    ("shown", "seconds"), [("We", (1, 2)), ("25", (3, 5)), ("New York.", (6, 7)), (SHOWN, (1, 7))]
)
def test_times_are_mapped_both_ways(sale, shown, seconds):
    extent = SHOWN.index(shown), SHOWN.index(shown) + len(shown)
    assert punctuated(sale).time_range(*extent) == seconds
    assert punctuated(sale).said_between(*seconds) == extent


def test_a_part_of_a_replacement_stands_for_all_of_it(sale):
    edited = punctuated(sale)
    assert edited.time_range(SHOWN.index("5"), SHOWN.index("5") + 1) == (3, 5)
    assert SHOWN[slice(*edited.said_between(4.2, 4.8))] == "25"
    assert edited.said_between(8, 9) is None
    assert punctuated(sale[5:]).said_between(0, 6) == (0, 2)


def test_subtitles_show_the_edited_words_when_they_were_said(sale):
    write_srt([sale], file := io.StringIO())
    _, times, text = file.getvalue().strip().splitlines()
    assert (times[:12], text) == ("00:00:01,000", SHOWN)
