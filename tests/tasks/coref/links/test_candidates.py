import numpy as np

from spacy_structpred.tasks.coref.links.candidates import Candidates
from spacy_structpred.tasks.coref.mentions.description import Mentions
from spacy_structpred.tasks.coref.mentions.tree import Tree
from tests.support.helpers import (
    discourse_of,
)


def test_candidates_grow_linearly(coref):
    def n_pairs(repeats):
        discourse = discourse_of(coref("Nora bought a kettle it rained she likes it " * repeats))
        tree = Tree(discourse)
        spans = coref.get_pipe("latent_coref").task_model.find_spans(tree)
        mentions = Mentions(tree, spans, np.zeros(len(discourse), np.uint8))
        return len(Candidates(mentions, np.ones(len(spans), np.uint8), 30, 4))

    assert n_pairs(4000) < 10.2 * n_pairs(400)
