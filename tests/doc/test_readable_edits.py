"""The marks and the capitals around words that are left out or rewritten."""

import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_structpred.doc.edited_string import EditedString
from spacy_structpred.doc.readable_edits import Tables, readable_edits
from spacy_structpred.text.marks import Commas


def without_bracketed(marked, commas=Commas.FIRST):
    text = marked.replace("<", "").replace(">", "")
    found = enumerate(re.finditer("<(.*?)>", marked))
    rows = [[each.start() - 2 * i, each.end() - 2 * i - 2, commas] for i, each in found]
    return EditedString(text, readable_edits(text, Tables([], rows))).text


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("<Um>, we left.", "We left."),
        ("<Um>, <uh>, <we>, we left.", "We left."),
        ("<Um>, iPhones sell.", "iPhones sell."),
        ("<um> we left", "we left"),
        ("We left, <uh>.", "We left."),
        ("Did you, <um>? Fine.", "Did you? Fine."),
        ("We left <uh>. <Um>, then it rained.", "We left. Then it rained."),
        ("We left. <Um>. It rained.", "We left. It rained."),
        ("We left. <Um>.", "We left."),
        ("We left. <Um>.\n\nIt rained.", "We left.\n\nIt rained."),
        ("Yes.\n\n<Um>.\n\nNo.", "Yes.\n\nNo."),
        ("However, <we>, we left.", "However, we left."),
        ("<I>... I think so.", "I think so."),
        ("Then <I>—I left.", "Then I left."),
        ("Then <w>- we left.", "Then we left."),
        ("It was -- <I> -- they said so.", "It was -- they said so."),
        ('She said, "<Um>, no."', 'She said, "No."'),
        ('She said, "no, <uh>."', 'She said, "no."'),
        ("Two things, <uh>: salt and oil.", "Two things: salt and oil."),
        ("We went to, <uh>...", "We went to..."),
        ("It fell to <uh> -5 degrees.", "It fell to -5 degrees."),
        ("Ask Mr. <uh> Brown.", "Ask Mr. Brown."),
        ("I think so, <uh>... Anyway, we left.", "I think so... Anyway, we left."),
        ("We use C++, <um>. It is fine.", "We use C++. It is fine."),
        ("In the U.S., <um>. It is late.", "In the U.S. It is late."),
        ("At 5 p.m., <uh>? Yes.", "At 5 p.m.? Yes."),
        ("<Uh>", ""),
    ],
)
def test_marks_and_capitals_are_mended(marked, expected):
    assert without_bracketed(marked) == expected


@pytest.mark.parametrize(
    ("commas", "expected"),
    [
        (Commas.NONE, ["a b", "a b"]),
        (Commas.ONE, ["a, b", "a, b"]),
        (Commas.FIRST, ["a, b", "a b"]),
    ],
)
def test_which_commas_stay(commas, expected):
    assert [without_bracketed(text, commas) for text in ("a, <uh>, b", "a <uh>, b")] == expected


def test_restored_marks_and_capitals_move_too():
    text = "uh we left uh then"
    restored = [[0, 2, "Uh", ","], [6, 10, "left", ","], [11, 13, "uh", "."], [14, 18, "Then", "."]]
    tables = Tables(restored, [[0, 2, Commas.NONE], [11, 13, Commas.ONE]])
    assert EditedString(text, readable_edits(text, tables)).text == "We left. Then."


def test_no_mark_moves_to_another_speaker():
    text = "We could Uh. Fine."
    edits = readable_edits(text, Tables([], [[9, 11, Commas.NONE]]), turn_starts={9})
    assert EditedString(text, edits).text == "We could Fine."


def test_a_rewritten_word_of_the_same_length_is_not_cut():
    edited = EditedString("ab cd", readable_edits("ab cd", Tables([], [], [[0, 5, "VWXYZ"]])))
    assert (edited.part(0, 2), edited.part(3, 5)) == ("VWXYZ", "")


WORDS = st.tuples(
    st.sampled_from(["kept", "kept", "gone", "gone", "rewritten"]),
    st.sampled_from(["", "", ",", ".", " --", "...", '"', "?"]),  # The text's own mark
    st.sampled_from([" ", " ", "\n", "\n\n"]),
    st.sampled_from(["", "", ",", "."]),  # The restored one
    st.booleans(),
    st.sampled_from(Commas),
)


@given(st.lists(WORDS, min_size=1, max_size=8))
def test_just_the_other_words_stay(words):
    text, tables, expected = "", Tables([], [], []), []
    for letter, (kind, own_mark, blank, mark, has_capital, commas) in zip("abcdefgh", words):
        extent = [len(text), len(text) + 1]
        text += letter + own_mark + blank
        form = letter.upper() if has_capital else letter
        tables.restored.append([*extent, form, "" if own_mark else mark])
        if kind == "gone":
            tables.omitted.append([*extent, commas])
        elif kind == "rewritten":
            tables.rewritten.append([*extent, "7"])
        expected += {"kept": [letter], "gone": [], "rewritten": ["7"]}[kind]
    edits = readable_edits(text, tables)
    assert all(first[1] <= second[0] for first, second in pairwise(edits))
    shown = EditedString(text, edits).text
    assert re.findall(r"\w+", shown.lower()) == expected
    assert not re.search(r",,|^[,.]|\s[,?]|,\.(?!\.)|  ", shown)
