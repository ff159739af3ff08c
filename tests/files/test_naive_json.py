"""Our JSON is that of Python's own module."""

import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_structpred.files.fields import parse_record, values_of
from spacy_structpred.files.json_writing import json_of

STRINGS = st.text(st.sampled_from('a"\\/\0\b\n\x1f\x7fé\u2028😀\ud83d'), max_size=6)
FLOATS = st.floats(allow_nan=False, allow_infinity=False)
SECONDS = st.integers(-5, 10**13).map(lambda milliseconds: milliseconds / 1000)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | FLOATS | SECONDS | STRINGS,
    lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(STRINGS, inner),
    max_leaves=8,
)


@given(VALUES)
def test_any_value_is_written_the_same(value):
    assert json_of(value) == json.dumps(value, ensure_ascii=False)


def test_numbers_at_the_edges_of_the_fast_paths():
    seconds = [count / 1000 for count in range(3000)] + [0.0005, 0.1 + 0.2, 1e9 - 0.001, 1e9, -0.0]
    integers = [sign * (2**bits - less) for sign in (1, -1) for bits in (62, 63) for less in (0, 1)]
    value = [seconds, integers, {1: 2}]
    assert json_of(value) == json.dumps(value)


@pytest.mark.parametrize("number", [math.nan, math.inf, -math.inf])
def test_what_is_no_json_is_refused(number):
    with pytest.raises(ValueError, match="Out of range"):
        json_of([number])


@given(st.dictionaries(STRINGS, VALUES, max_size=3), st.sampled_from([None, 1]))
def test_a_record_is_read_the_same(record, indent):
    text = json.dumps(record, indent=indent)
    found, end = parse_record(text)
    assert (values_of(found), end) == (json.loads(text), len(text))
    assert [json.loads(field.written) for field in found.values()] == [*json.loads(text).values()]
    for size in range(min(len(text), 40)):
        with pytest.raises(json.JSONDecodeError):
            parse_record(text[:size])
