import numpy as np

from spacy_structpred.tasks.coref.characters.grouping import with_namesakes


def test_unmarked_names_follow_their_characters():
    clusters = with_namesakes(np.array([-1, 0, -1, -1, 0, -1]), np.array([1, 1, 2, 2, 0, 0]))
    assert clusters[[0, 1, 4, 5]].tolist() == [0, 0, 0, -1]
    assert clusters[2] == clusters[3] > 0
