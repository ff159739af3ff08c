"""In a language whose words the rules do not know, the forms of a noun count as one word."""

import random

import pytest
import spacy
from spacy.tokens import Doc
from spacy.training import Example

from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.tasks.coref.mentions.stems import find_stems
from tests.support.helpers import SMALL, clusters_of

INDEFINITE, DEFINITE = "Definite=Ind|Number=Sing", "Definite=Def|Number=Sing"


@pytest.mark.parametrize(
    ("first", "second", "share_stem", "share_base"),
    [
        (("hytte", "NOUN", INDEFINITE), ("Hytta", "NOUN", DEFINITE), True, True),
        (("Praha", "PROPN", "Case=Nom"), ("Prahy", "PROPN", "Case=Gen"), True, True),
        (("Daniel", "PROPN", ""), ("Daniela", "PROPN", ""), False, False),
        (("kunst", "NOUN", INDEFINITE), ("kunstner", "NOUN", INDEFINITE), False, False),
        (("moskéangrepet", "NOUN", DEFINITE), ("angrepet", "NOUN", DEFINITE), False, True),
        (("spiser", "VERB", ""), ("spise", "NOUN", INDEFINITE), False, False),
    ],
)
def test_stems_and_bases(first, second, share_stem, share_base):
    forms, pos, morphs = map(list, zip(first, second))
    words = DocWords(Doc(spacy.blank("xx").vocab, forms, pos=pos, morphs=morphs))
    stems = find_stems(forms, words.tagged_words())
    assert (stems[0] == stems[1]).tolist() == [share_stem, share_base]


def story(vocab, rng):
    """Two made-up nouns that begin alike. Either comes again, with an ending."""
    nouns = ["bakst" + "".join(rng.sample("dfgiklmnopruv", 4)) + letter for letter in "ao"]
    again = rng.randrange(2)
    words = [word for noun in (*nouns, f"{nouns[again]}en") for word in (noun, "kom")]
    doc = Doc(
        vocab,
        words,
        pos=["NOUN", "VERB"] * 3,
        morphs=[INDEFINITE, "", INDEFINITE, "", DEFINITE, ""],
        heads=[1, 1, 3, 3, 5, 5],
        deps=["nsubj", "ROOT"] * 3,
    )
    gold = doc.copy()
    gold.spans["coref_clusters_1"] = [gold[2 * again : 2 * again + 1], gold[4:5]]
    return Example(doc, gold)


@pytest.mark.parametrize("settings", [{}, {"non_local": False}, {"extra_features": ["m.ending"]}])
def test_a_saved_model_links_the_forms_of_nouns_that_it_has_never_seen(settings, tmp_path):
    nlp, rng = spacy.blank("nb"), random.Random(0)
    coref = nlp.add_pipe("latent_coref", config=SMALL | settings)
    train, test = ([story(nlp.vocab, rng) for _ in range(n)] for n in (60, 20))
    coref.initialize(lambda: train)
    coref.seed(0)
    for _ in range(5):
        coref.update(train)
    nlp.to_disk(tmp_path)
    docs = spacy.load(tmp_path).get_pipe("latent_coref").pipe(each.predicted for each in test)
    assert list(map(clusters_of, docs)) == [clusters_of(each.reference) for each in test]


def test_english_pays_nothing_for_stems(coref):
    model = coref.get_pipe("latent_coref").task_model
    assert not model.uses_stems
    assert "m.base" not in model.classifiers["links"].templates.names
