"""Habits show only in a text of some length, so each of these repeats its scene."""

import pytest

from tests.support.characters import names_of_rows, rows_of_characters

PAUSE = "The wind blew. The rain fell. " * 4


def book(*lines, times=12):
    return "\n\n".join([*lines, PAUSE] * times)


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        (
            ['"Come in, Mr. Orr."', "Paul Orr smiled.", PAUSE, '"This is Mr. Paul Orr," she said.'],
            {"Mr. Orr", "Paul Orr", "Mr. Paul Orr"},
        ),
        (
            ["Silas Orr came home.", "Silas lit the fire.", "Orr was tired."],
            {"Silas Orr", "Silas", "Orr"},
        ),
        (
            ["Dolly Orr baked.", "Dolly sang.", "Mrs. Orr was happy."],
            {"Dolly Orr", "Dolly", "Mrs. Orr"},
        ),
        (
            ["Ida Hale came home.", "Ida sang.", "Ida smiled.", "Ida Orr was happy."],
            {"Ida Hale", "Ida", "Ida Orr"},
        ),
        (["Sir Edward rose.", '"Sit down, Ned," she said.'], {"Sir Edward", "Ned"}),
        (["Major Orr rode up.", '"Halt," said the Major.'], {"Major Orr", "the Major"}),
        (
            ['"Hush," said the Old Soldier.', '"Go," said the Soldier.'],
            {"the Old Soldier", "the Soldier"},
        ),
    ],
)
def test_one_person_has_one_row(bundled, lines, names):
    assert names in names_of_rows(bundled(book(*lines)))


@pytest.mark.parametrize(
    ("lines", "one", "other"),
    [
        (["Paul Orr came home.", "Mr. Orr scolded Paul."], "Mr. Orr", "Paul"),
        (["Diana Orr came home.", "Miss Orr kissed Diana."], "Miss Orr", "Diana"),
        (["Lord St. Clair bowed.", "Lady St. Clair smiled."], "Lord St. Clair", "Lady St. Clair"),
        (
            ['"No," said the Red Queen.', '"Yes," said the White Queen.'],
            "the Red Queen",
            "the White Queen",
        ),
    ],
)
def test_two_people_have_two_rows(bundled, lines, one, other):
    rows = names_of_rows(bundled(book(*lines)))
    assert [sum(name in row for row in rows) for name in (one, other)] == [1, 1]
    assert not any({one, other} <= row for row in rows)


def test_a_description_that_speaks_is_one_character(bundled):
    doc = bundled(book('"Tea," said the Hatter. He poured it.', "Alice frowned at the Hatter."))
    (hatter,) = [entity for entity in doc._.coref_entities if entity.name == "the Hatter"]
    assert sum(mention.text == "the Hatter" for mention in hatter.mentions) == 24
    assert (hatter.kind, hatter.gender) == ("person", "male")


def test_families_and_forms_of_address_are_no_persons(bundled):
    doc = bundled(book('"Yes, Sir," said Ann.', "Ann visited the Wilcoxes. They were out."))
    kinds = {name: kind for name, _, kind, _ in rows_of_characters(doc)}
    assert kinds == {"Ann": "person", "the Wilcoxes": "people"}


def test_a_stray_mention_makes_no_second_row(bundled):
    doc = bundled(book("Ann sang.") + " Ann left. She was tired.")
    (cluster,) = [c for c in doc._.coref_clusters if c[0].text == "Ann"]
    key = next(key for key, group in doc.spans.items() if list(group) == cluster)
    doc.spans[key], doc.spans["coref_clusters_99"] = cluster[:-2], cluster[-2:]
    assert [entity.name for entity in doc._.coref_entities].count("Ann") == 2
    assert [name for name, *_ in rows_of_characters(doc)] == ["Ann"]
