from spacy.tokens import Doc

from tests.support.helpers import (
    assert_well_formed,
    configured,
    starts_of,
    train_components,
    with_presets,
)

STORY = "Nora bought a kettle\nshe likes it it rained"


def assert_ranked(sentence, n_trees):
    trees = sentence._.n_best_trees
    assert len({tuple(tree.heads) for tree in trees}) == len(trees) == n_trees
    assert [tree.score for tree in trees] == sorted((tree.score for tree in trees), reverse=True)
    assert trees[0].heads == [token.head.i - sentence.start for token in sentence]
    assert trees[0].labels == [token.dep_ for token in sentence]
    for tree in trees:
        assert_well_formed(tree.heads, [0])


def test_n_best_trees_of_the_joint_parser(segparser_path):
    doc = configured(segparser_path, "doc_segparser", n_best=5)(STORY)
    doc = Doc(doc.vocab).from_bytes(doc.to_bytes())
    # Two words have only two trees.
    for sentence, n_trees in zip(doc.sents, [5, 5, 2], strict=True):
        assert_ranked(sentence, n_trees)
    assert doc[1:3]._.n_best_trees == []


def test_n_best_finds_every_tree_of_a_short_sentence(gold):
    nlp = train_components(gold, {"perceptron_tagger": {}, "swap_parser": {"n_best": 20}})
    assert_ranked(nlp("she likes it")[:], 9)


def test_boundary_margins(segparser_path, segparser):
    nlp = configured(segparser_path, "doc_segparser", boundary_margins=True)
    doc = nlp(with_presets(nlp, STORY, starts=[7]))
    assert starts_of(doc) == [0, 4, 7]
    assert [token.i for token in doc if token._.boundary_margin is not None] == [4]
    assert doc[4]._.boundary_margin > 0
    assert segparser(doc)[4]._.boundary_margin is None


def test_the_bias_favours_longer_or_shorter_sentences(segparser_path):
    nlps = (configured(segparser_path, "doc_segparser", boundary_bias=x) for x in (-100, 0, 100))
    fewer, usual, more = (len(starts_of(nlp(STORY))) for nlp in nlps)
    assert fewer < usual < more
