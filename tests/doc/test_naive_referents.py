"""The quick ways to a cluster's name, beside slow ones."""

import pytest
import spacy
from spacy.attrs import DEP, HEAD, MORPH, POS, TAG
from spacy.tokens import Doc

from spacy_structpred.doc.clusters import get_clusters, get_extents, position_of, sorted_mentions
from spacy_structpred.doc.extensions.resolved_text import resolved_text, resolved_texts
from spacy_structpred.doc.keys import MULTIWORDS, QUOTES
from spacy_structpred.doc.referents.entities import referents_in
from spacy_structpred.doc.referents.mention_reader import MentionReader
from spacy_structpred.doc.referents.parties import party_names
from spacy_structpred.doc.referents.voices import hearer_of, speaker_of
from spacy_structpred.lang.words import values_of
from tests.support import naive_phrases
from tests.support.helpers import ROOT

TEXT = """Prime Minister Irene Holt, Jr. met my brother John and the two men in the old car
outside. Ida, a cook, and Omar saw an American and a Colonel Holt (who left) - or so the "Daily
News said.

Dear Anna's aunt, who works for the WHO in the Hague, likes Charles I, Apollo 11 and the one."""
LAYERS = {"trees": [POS, TAG, MORPH, DEP, HEAD], "tags": [POS, TAG], "bare": []}


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("spacy_structpred")


@pytest.fixture(scope="module")
def story(nlp):
    return nlp((ROOT / "examples/story.txt").read_text("utf-8"))


@pytest.mark.parametrize("code", ["en", "xx"])
@pytest.mark.parametrize("layers", LAYERS)
def test_every_stretch_has_the_phrase_that_spans_give(nlp, layers, code):
    parsed, vocab = nlp(TEXT), nlp.vocab if code == "en" else spacy.blank(code).vocab
    doc = Doc(vocab, [t.text for t in parsed], [bool(t.whitespace_) for t in parsed])
    for token in parsed:
        vocab.morphology.add(str(token.morph))
        vocab.strings.add(token.tag_), vocab.strings.add(token.dep_)
    if LAYERS[layers]:
        doc.from_array(LAYERS[layers], parsed.to_array(LAYERS[layers]))
    doc.spans[MULTIWORDS] = [doc[6:8]]
    reader, kinds = MentionReader(doc), set()
    for start in range(len(doc)):
        assert reader.is_pronoun(start) == naive_phrases.is_pronoun(doc[start : start + 1])
        for end in range(start, min(start + 20, len(doc) + 1)):
            phrase = naive_phrases.phrase_of(doc[start:end])
            assert reader.phrase_of(start, end) == phrase
            assert reader.quality(start, end) == naive_phrases.quality(doc[start:end])
            kinds.add(phrase and phrase.is_name)
    assert kinds == {None, False, True}


def test_one_pass_resolves_each_stretch_as_a_look_up_does(story):
    spans = [*story.sents, *(story[start : start + 3] for start in range(len(story)))]
    texts = resolved_texts(story, spans)
    assert texts == list(map(resolved_text, spans)) != [span.text for span in spans]


def test_the_parties_have_the_names_that_they_have_among_all_referents(story):
    names = {extent: each.name for each in referents_in(story) for extent in each.extents}
    quotes = list(story.spans[QUOTES])
    expected = [
        tuple(party and names.get((party.start, party.end), party.text) for party in parties)
        for parties in zip(map(speaker_of, quotes), map(hearer_of, quotes))
    ]
    assert party_names(story, quotes) == expected
    assert any(speaker for speaker, _ in expected)


def test_extents_are_those_of_the_spans(story):
    joined = Doc.from_docs([story, story], exclude=["user_data"])
    extents = [[(m.start, m.end) for m in cluster] for cluster in get_clusters(joined)]
    assert get_extents(joined) == extents
    assert len(extents) == 2 * len(get_extents(story))


def test_a_mention_comes_before_those_nested_in_it():
    mentions = [(start % 3, end) for start in range(5) for end in (4, 3, 5)]
    assert sorted_mentions(mentions) == sorted(set(mentions), key=position_of)


@pytest.mark.parametrize("morph", ["", "Case=Acc,Nom|Number=Sing", "Number[psor]=Plur"])
def test_the_values_of_a_feature_are_spacys(blank, morph):
    (token,) = Doc(blank.vocab, ["es"], morphs=[morph])
    for feature in "Case", "Number":
        assert list(values_of(token, feature)) == token.morph.get(feature)
