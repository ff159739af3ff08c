"""`names_of` and `sources_of` get a struct as Cython hands it over: numbered, in nested dicts."""

import pytest

from spacy_structpred.atoms import names_of, sources_of

STRUCT = {"bias": 0, "s0": {"_word": {"form": 1, "class_": 2}, "size": 3}}


def test_names_follow_the_fields():
    assert names_of(STRUCT) == ("bias", "s0.form", "s0.class", "s0.size")


def test_an_atom_has_the_sources_of_its_innermost_field():
    sources = sources_of(STRUCT, {"bias": 0, "s0": 3, "s0._word": 1})
    assert sources == {"bias": 0, "s0.form": 1, "s0.class": 1, "s0.size": 3}
    with pytest.raises(TypeError, match=r"s0\.size has no sources"):
        sources_of(STRUCT, {"bias": 0, "s0._word": 1})


@pytest.mark.parametrize(
    ("struct", "message"),
    [
        ({"wide": 1 << 32, "next": 2}, "wide, or the one before it, is no uint32_t"),
        ({"form": 0, "_word": {"form": 1}}, "both the atom form"),
    ],
)
def test_a_struct_that_templates_cannot_read_is_refused(struct, message):
    with pytest.raises(TypeError, match=message):
        names_of(struct)
