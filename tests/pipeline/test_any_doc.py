"""Whatever a Doc holds, the result is well formed and the text unchanged."""

from itertools import pairwise

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, Span

from spacy_structpred.text.universal import UNIVERSAL_TAGS
from tests.support.conllu import written
from tests.support.helpers import (
    annotation,
    assert_well_parsed,
    extents_of,
    full_annotation,
    starts_of,
)
from tests.support.odd_words import WORDS
from tests.support.parse_tasks import documents

LABELS = ["nsubj", "conj", "det", "case", "flat", "pobj", "appos", "made:up"]


def assert_sound_clusters(doc):
    mentions = [mention for cluster in extents_of(doc) for mention in cluster]
    assert len(set(mentions)) == len(mentions)
    assert all(0 <= start < end <= len(doc) for start, end in mentions)
    assert all(len(cluster) > 1 for cluster in extents_of(doc))
    assert doc._.coref_resolved or not doc.text


@pytest.fixture(scope="module", params=["trained", "bundled"])
def nlp(request, full):
    if request.param == "trained":
        return full
    bundled = spacy.load("spacy_structpred")
    bundled.add_pipe("perceptron_ner")
    return bundled


@given(
    st.lists(
        st.tuples(WORDS, st.booleans(), st.sampled_from([None, None, True, False])), max_size=30
    ),
    st.data(),
)
def test_odd_tokens_presets_and_turns(nlp, tokens, data):
    words, spaces, presets = map(list, zip(*tokens)) if tokens else ([], [], [])
    doc = Doc(nlp.vocab, words, spaces, sent_starts=presets or None)
    bounds = st.lists(st.integers(0, len(doc)), min_size=2, max_size=2).map(sorted)
    doc.spans["speakers"] = [
        Span(doc, *pair, "A") for pair in data.draw(st.lists(bounds, max_size=3))
    ]
    text = doc.text
    assert nlp(doc).text == text
    assert_well_parsed(doc)
    assert_sound_clusters(doc)
    assert all(token.lemma_ and token.ent_iob_ for token in doc)
    assert all(len(list(entity.sents)) == 1 for entity in doc.ents)
    first_word = next((token.i for token in doc if not token.is_space), 0)
    wanted = [t.i for t in doc[first_word + 1 :] if presets[t.i] and not t.is_space]
    assert set(wanted) <= set(starts_of(doc))
    assert all(
        len(line.split("\t")) == 10 for line in written([doc]).split("\n") if line[:1].isdigit()
    )
    first = full_annotation(doc)
    assert full_annotation(nlp(doc)) == first


@settings(max_examples=200)
@given(documents(), st.data())
def test_trees_and_tags_of_other_pipelines(coref, document, data):
    heads, _ = document

    def draw(strategy):
        return data.draw(st.lists(strategy, min_size=len(heads), max_size=len(heads)))

    tags = {
        "pos": draw(st.sampled_from(UNIVERSAL_TAGS[1:])),
        "tags": draw(st.sampled_from(["?", "NN"])),
    }
    morphs = draw(st.sampled_from(["", "Gender=Odd", "Person=3|Poss=Yes", "Number=Plur,Sing"]))
    deps = draw(st.sampled_from(LABELS))
    doc = Doc(coref.vocab, draw(WORDS), heads=heads, deps=deps, morphs=morphs, **tags)
    assert_sound_clusters(coref.get_pipe("latent_coref")(doc))
    assert [token.head.i for token in doc] == heads
    chunks = list(doc.noun_chunks)
    assert all(a.end <= b.start for a, b in pairwise(chunks))
    assert_well_parsed(coref.get_pipe("doc_segparser")(doc))


def test_a_cycle_in_a_foreign_tree(coref):
    doc = Doc(
        coref.vocab, ["she", "it", "she"], heads=[1, 2, 0], deps=["nsubj"] * 3, pos=["PRON"] * 3
    )
    assert len(coref.get_pipe("latent_coref")(doc)._.coref_clusters) <= 1


def test_a_token_of_a_megabyte(nlp):
    doc = nlp(Doc(nlp.vocab, ["Nora", "bought", "é" * 500_000]))
    assert_well_parsed(doc)


def test_a_sentence_forced_to_20000_words(nlp):
    words = "she said that Nora bought a kettle and".split() * 2500
    doc = nlp(Doc(nlp.vocab, words, sent_starts=[True] + [False] * 19_999))
    assert starts_of(doc) == [0]
    assert_sound_clusters(doc)


def test_memory_zones_leave_nothing_dangling(full_path):
    nlp, text = spacy.load(full_path), "Nora bought a zither she likes it"
    with nlp.memory_zone():
        inside = full_annotation(nlp(text))
    n_strings = len(nlp.vocab.strings)
    for number in range(100):
        with nlp.memory_zone():
            nlp(f"{text} w{number}")
    assert len(nlp.vocab.strings) == n_strings
    assert full_annotation(nlp(text)) == inside


def test_spelling_variants_give_the_same_result(nlp):
    def analysis(*words):
        tokens, spans = annotation(nlp(Doc(nlp.vocab, words)))
        return [token[1:] for token in tokens], spans

    assert analysis("Zoe\u0308", "’s", "“", "in", "”") == analysis("Zoë", "'s", '"', "in", '"')
    assert analysis("SHE", "LIKES", "IT", "2") == analysis("she", "likes", "it", "2")
