import pytest
import spacy
from spacy.tokens import Doc

from spacy_structpred.doc.clusters import set_clusters
from spacy_structpred.doc.extensions.resolved_text import resolved_text


@pytest.mark.parametrize(
    ("text", "clusters", "expected"),
    [
        (
            "Nora lost her scarf, so I helped her.",
            [[0, 2, 8]],
            "Nora lost Nora's scarf, so I helped Nora.",
        ),
        (
            "Omar says he's proud of himself. I like my job.",
            [[0, 2, 6], [8, 10]],
            "Omar says Omar is proud of himself. I like my job.",
        ),
        ("I am Ida, and you know me.", [[0, 2, 7]], "I am Ida, and you know me."),
        ("She knows her way.", [[0, 2]], "She knows her way."),
        (
            "The kids say they're late for their bus.",
            [[(0, 2), 3, 7]],
            "The kids say the kids are late for the kids' bus.",
        ),
        ("I saw the cat. It hid.", [[(2, 4), 5]], "I saw the cat. The cat hid."),
        (
            "Ida met her son. He waved.",
            [[0, 2], [(2, 4), 5]],
            "Ida met Ida's son. Ida's son waved.",
        ),
        ("Ida's bag is hers.", [[(0, 2), 4]], "Ida's bag is Ida's."),
        ("a man in his car", [[(0, 5), 3]], "a man in his car"),
        ("He won.  Omar  did. ", [[0, 4]], "Omar won.  Omar  did. "),
    ],
)
def test_supplied_clusters(blank, text, clusters, expected):
    doc = blank(text)
    set_clusters(doc, [[m if isinstance(m, tuple) else (m, m + 1) for m in c] for c in clusters])
    assert resolved_text(doc) == expected


def test_an_apposition_is_not_repeated(blank):
    words, heads = "Ida , a cook , says she sings".split(), [5, 3, 3, 0, 0, 5, 7, 5]
    deps = "nsubj punct det appos punct ROOT nsubj ccomp".split()
    doc = Doc(blank.vocab, words, heads=heads, deps=deps)
    set_clusters(doc, [[(0, 4), (6, 7)]])
    assert resolved_text(doc) == "Ida , a cook , says Ida sings "


def test_other_languages_keep_what_would_need_inflecting():
    morphs = ["Case=Nom", "Case=Nom|Person=3", "Case=Dat|Person=3", "Person=3|Poss=Yes"]
    tags = ["PROPN", "PRON", "PRON", "DET"]
    doc = Doc(spacy.blank("de").vocab, ["Ulf", "er", "ihm", "sein"], pos=tags, morphs=morphs)
    set_clusters(doc, [[(i, i + 1) for i in range(4)]])
    assert resolved_text(doc) == "Ulf Ulf ihm sein "
