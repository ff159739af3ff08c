import numpy as np

from spacy_structpred.tasks.coref.mentions.agreement import N_USAGES, KnownWord
from spacy_structpred.tasks.coref.rules.rules import clashes_of_morphology, count_together


def test_disagreement_clashes_unless_the_data_has_it():
    masculine, feminine = (KnownWord("", gender, "Sing").usage for gender in ("Masc", "Fem"))
    she = 2 * N_USAGES + feminine
    once = count_together(np.array([masculine, she]), np.array([0, 0]))
    assert clashes_of_morphology(once)[masculine, she]
    assert not clashes_of_morphology(once)[feminine, she]
    assert not clashes_of_morphology(once)[masculine, feminine]
    assert not clashes_of_morphology(5 * once)[masculine, she]
