"""Each cache and each packed array against a slow twin that is plainly right."""

from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from spacy.strings import StringStore

from spacy_structpred.doc.arrays.row_cache import RowCache
from spacy_structpred.text.census import Census
from spacy_structpred.text.lexicon import Lexicon
from spacy_structpred.text.packing import PackedRows
from spacy_structpred.text.spelling import spell, spell_words

TAGGED_WORDS = st.lists(st.tuples(st.integers(0, 8), st.integers(0, 3)), max_size=20)


def test_the_cache_of_spellings():
    """With more words than it has room for, and each of them twice."""
    words = [
        "".join(letters) for letters in np.random.default_rng(0).choice([*"abcXY-"], (20000, 6))
    ]
    strings = StringStore()
    hashes = np.array([strings.add(word) for word in words * 2], np.uint64)
    assert np.array_equal(spell(hashes, strings), spell_words(words * 2))


def test_the_cache_of_rows():
    keys = np.random.default_rng(0).integers(0, 200, (50000, 2)).astype(np.uint64)
    assert len(np.unique(keys, axis=0)) > 20000
    rows = RowCache(3).lookup(keys, lambda a, b: [b, a, a * b])
    assert np.array_equal(rows, np.column_stack([keys[:, ::-1], keys.prod(axis=1)]))


@given(st.integers(0, 600), st.integers(1, 30), st.slices(600))
def test_packed_rows(length, n_values, piece):
    rows = np.random.default_rng(length).integers(0, n_values, (length, 2)).astype(np.uint32)
    assert np.array_equal(PackedRows(rows)[piece], rows[piece])


def lexicon_of(pairs):
    return Lexicon.of(*np.array(pairs, np.uint32).reshape(-1, 2).T)


def counts_of(lexicon):
    pairs = zip(lexicon.words.tolist(), lexicon.tags.tolist())
    return +Counter(dict(zip(pairs, lexicon.counts.tolist())))


@given(st.lists(TAGGED_WORDS, min_size=1, max_size=5))
def test_counts_with_a_document_held_out(documents):
    census = Census()
    for number, document in [*enumerate(documents)] * 2:
        census.add({number: lexicon_of(document)})
    others = Counter(pair for document in documents[1:] for pair in document)
    own_words = {word for word, _ in documents[0]}
    assert counts_of(census.lexicon) == others + Counter(documents[0])
    assert counts_of(census.held_out_words(0)) == {
        pair: count for pair, count in others.items() if pair[0] in own_words
    }
