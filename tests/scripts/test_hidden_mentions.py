from random import Random

import pytest

from scripts.english import hidden_mentions as hidden
from spacy_structpred.tasks.coref.mentions.description import Referent

NAMES = {Referent.MALE: [["gustav", "henrik"], ["kim"]], Referent.FEMALE: [["ulla"], ["robin"]]}


def marked(excerpt, edits):
    _, text, clusters = hidden.edited(excerpt, edits)
    return text, [[text[start:end] for start, end in cluster] for cluster in clusters]


def test_the_repeat_of_a_firm_is_hidden(bundled):
    excerpt = bundled("We wrote to Microsoft. Microsoft never answered.")[:]
    lessons = [marked(excerpt, each) for each in hidden.hidden_firms(excerpt, NAMES, Random(0))]
    assert lessons[-1] == ("We wrote to Microsoft. They never answered.", [["Microsoft", "They"]])
    ((made_up, description),) = lessons[1][1]
    assert made_up in ("Gusnrik", "Henstav") and description.lower() in hidden.DESCRIPTIONS


@pytest.mark.parametrize("seed", range(6))
def test_a_hidden_person_gets_the_pronoun_of_their_new_name(bundled, seed):
    excerpt = bundled("John met Peter. Peter smiled.")[:]
    (edits,) = hidden.hidden_people(excerpt, NAMES, Random(seed))
    name, pronoun = max(marked(excerpt, edits)[1], key=len)
    assert (name in ("Ulla", "Robin")) == (pronoun == "She")
