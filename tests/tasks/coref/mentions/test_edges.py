from spacy.tokens import Doc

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
