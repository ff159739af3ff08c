"""Making labels of speech tags."""

from random import Random

import pytest
import spacy

from scripts.english.speakers_hiding import (
    Label,
    hide_tags,
    introduced_turns,
    short_texts,
    speakers_by_turn,
)

read_passage = pytest.importorskip("scripts.english.speakers").read_passage


class Fixed(Random):
    def __init__(self, draw):
        super().__init__(0)
        self.random = lambda: draw


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("spacy_structpred", exclude=["ner"])


@pytest.mark.parametrize(
    ("draw", "tagged", "hidden"),
    [
        (0.0, '"Go," said Clara.', '"Go."'),
        (0.0, '"Go," Clara said, "and hurry."', '"Go, and hurry."'),
        (0.0, '"Why?" Clara asked. "Tell me."', '"Why? Tell me."'),
        (0.4, '"Go," said Clara, smiling.', '"Go," she said, smiling.'),
        (0.4, 'Clara said, "Go away now."', 'She said, "Go away now."'),
    ],
)
def test_a_hidden_tag_leaves_a_label(nlp, draw, tagged, hidden):
    opening = "Martin met Clara.\n\n"
    text, labels = hide_tags(read_passage(nlp, opening + tagged), Fixed(draw))
    assert text == opening + hidden
    assert labels == [Label(text.index('"'), text.index("Clara"))]
    edited = read_passage(nlp, text)
    assert speakers_by_turn(edited, labels) == {0: [edited.clues.scene.cast.clusters[1]]}


def test_a_speaker_who_is_named_nowhere_else_gives_no_label(nlp):
    assert hide_tags(read_passage(nlp, '"Go," said Clara.'), Fixed(0.0)) == ('"Go."', [])


def test_a_report_introduces_its_source(nlp):
    text = 'Clara Holt disagreed.\n\n"The ferry is too old."\n\nIt rained.\n\n"It is far too cold."'
    assert introduced_turns(read_passage(nlp, text)) == {0: [0]}


def test_short_texts_keep_the_labels_that_lie_in_them():
    text = "\n\n".join(["a" * 6000, "bc" * 3000, ""])
    pieces = list(short_texts(text, [Label(6002, 6003), Label(6004, 5)], Random(0)))
    assert pieces == [("a" * 6000, []), ("bc" * 3000, [Label(0, 1)])]
