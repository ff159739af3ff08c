"""A replacement must fit its own pronoun, by what is known of nouns and their verbs."""

import numpy as np
import pytest
import spacy

from spacy_structpred.tasks.coref.mentions.affinities import WIDTH, Affinities
from tests.support.helpers import clusters_of, configured


@pytest.fixture(scope="module")
def bold():
    """It replaces whatever is linked and passes the checks."""
    return configured("spacy_structpred", "latent_coref", replacement_margin=0.0)


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("The company released a new phone. It costs $999.", "The company costs"),
        ("The committee rejected the proposal because it was too expensive.", "committee was"),
        ("The council approved the plan. It includes a new bridge.", "council includes"),
        ("The teachers graded the essays. They were badly written.", "teachers were"),
    ],
)
def test_no_noun_takes_a_verb_that_another_suits_far_better(bold, text, wrong):
    assert wrong not in bold(text)._.coref_resolved


def test_a_noun_that_suits_the_verb_is_used(bold):
    doc = bold("The company released a new phone. It hired more staff.")
    assert doc._.coref_resolved.endswith("The company hired more staff.")


def test_whoever_is_only_named_in_a_quote_is_not_put_into_the_narration(bold):
    text = '"Come here, Paul." He stood up.'
    assert ["Paul", "He"] in [cluster[-2:] for cluster in clusters_of(bold(text))]
    assert bold(text)._.coref_resolved == text


def test_a_firm_is_linked_to_its_description(bundled):
    doc = bundled("Norfish opened a plant. The company hired forty people.")
    assert clusters_of(doc) == [["Norfish", "The company"]]


@pytest.mark.parametrize(("lang", "knows_nouns"), [("en", True), ("nb", False)])
def test_a_new_model_gets_the_aids_that_serve_its_language(lang, knows_nouns):
    coref = spacy.blank(lang).add_pipe("latent_coref", config={"table_bits": 16})
    model = coref.blank_model()
    aids = type(model).from_bytes(model.to_bytes()).aids
    assert aids.attributor is not None
    assert (aids.affinities is not None) == knows_nouns


def test_each_key_needs_a_vector():
    with pytest.raises(ValueError, match="a vector for each key"):
        Affinities(np.arange(3, dtype=np.uint32), np.zeros((2, WIDTH), np.int8))
