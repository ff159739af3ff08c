from spacy.tokens import Doc
from spacy.training import Example

from spacy_structpred.scoring.agreement import score_agreement

WORDS = ["Ida", "sings", "well", "."]


def test_punctuation_and_what_the_reference_lacks_are_left_out(blank):
    theirs = Doc(blank.vocab, WORDS, tags=[*"NVAP"], heads=[1, 1, 1, 1], deps=[*"sRap"])
    ours = Doc(blank.vocab, WORDS, tags=[*"NVAX"], heads=[1, 1, 0, 0], deps=[*"oRap"], lemmas=WORDS)
    scores = score_agreement([Example(ours, theirs)])
    assert scores == {"tag_acc": 1, "dep_uas": 2 / 3, "dep_las": 1 / 3}
