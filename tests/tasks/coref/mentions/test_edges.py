from dataclasses import replace

import numpy as np
from spacy.tokens import Doc

from spacy_structpred.tasks.coref.mentions.detector import outside_quotes
from spacy_structpred.tasks.coref.mentions.edges import Edges
from spacy_structpred.tasks.coref.mentions.tree import Tree
from tests.support.helpers import (
    discourse_of,
)


def test_edges_follow_the_heads_of_a_crossing_tree(blank):
    words, heads = "She said a man came who I know".split(), [1, 1, 3, 4, 1, 7, 7, 3]
    deps = "nsubj ROOT det nsubj ccomp obj nsubj acl".split()
    doc = Doc(blank.vocab, words, heads=heads, deps=deps, pos=["X"] * 3 + ["NOUN"] + ["X"] * 4)
    edges = Edges(Tree(discourse_of(doc)))
    choice = 2 * edges.heads.tolist().index(3) + 1
    assert {3, 7} <= set(edges.positions[edges.bounds[choice] : edges.bounds[choice + 1]])


def test_a_mention_ends_before_a_quote_that_it_would_run_into(blank):
    words = 'said he , " and you too " of " Emma "'.split()
    doc = Doc(blank.vocab, words, heads=[0] * len(words), deps=["dep"] * len(words))
    discourse = replace(discourse_of(doc), quotes=np.array([[3, 8], [9, 12]], np.int32))
    spans = np.array([[1, 6, 1], [5, 6, 5], [8, 12, 8]], np.int32)
    assert outside_quotes(spans, discourse).tolist() == [[1, 2, 1], [5, 6, 5], [8, 12, 8]]
