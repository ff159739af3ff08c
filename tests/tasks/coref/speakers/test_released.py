"""The released rules of turn-taking, and the voices of quotes, on given mentions and clusters."""

from dataclasses import replace

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_structpred.doc.arrays.quotes import find_quotes
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.lang.en.speech import SPEECH_VERBS
from spacy_structpred.tasks.coref.speakers.released import attribute
from spacy_structpred.tasks.coref.speakers.scene import Cast, Scene
from spacy_structpred.tasks.coref.speakers.voices import with_voices
from tests.support.helpers import discourse_of

PEOPLE = {"Ida": "Ida", "she": "Ida", "She": "Ida", "Bo": "Bo", "he": "Bo", "Nora": "Nora"}
GENDERS = {"Bo": 1, "Ida": 2, "Nora": 2}
GROUPS = {"sailors", "reporters"}
PERSONS = {"I": 1, "me": 1, "my": 1, "you": 2, "You": 2, "your": 2}


class Story:
    """Each of the words above is a mention. Every I and you starts in a cluster of its own."""

    def __init__(self, doc, verbs=SPEECH_VERBS):
        words = DocWords(doc)
        forms = words.forms()
        heads = np.flatnonzero([form in {*PEOPLE, *GROUPS, *PERSONS} for form in forms])
        self.texts = texts = [forms[head] for head in heads]
        firsts = {}
        self.cast = Cast(
            spans=np.column_stack([heads, heads + 1, heads]).astype(np.int32),
            clusters=np.int32(
                [firsts.setdefault(PEOPLE.get(t, i), i) for i, t in enumerate(texts)]
            ),
            may_speak=np.ones(len(texts), bool),
            is_person=np.array([text in PEOPLE for text in texts], bool),
            is_name=np.array([text in PEOPLE.values() for text in texts], bool),
            persons=np.int8([PERSONS.get(text, 0) for text in texts]),
            genders=np.uint8([GENDERS.get(PEOPLE.get(text), 0) for text in texts]),
            is_listed=np.zeros(len(texts), bool),
        )
        self.discourse = replace(discourse_of(doc), gaps=words.gaps, quotes=find_quotes(words))
        self.says = np.array([form.lower() in verbs for form in forms], bool)
        self.speakers, self.hearers = attribute(Scene(self.discourse, self.cast, self.says))

    def named(self, mentions):
        return " ".join(self.texts[mention] if mention >= 0 else "-" for mention in mentions)

    def voiced(self, **changes):
        scene = Scene(self.discourse, replace(self.cast, **changes), self.says)
        return with_voices(scene, self.speakers, self.hearers)

    def owners(self):
        """The name in the cluster of each I and you."""
        clusters = self.voiced()
        names = dict(zip(clusters[self.cast.is_name], np.flatnonzero(self.cast.is_name)))
        return self.named(names.get(cluster, -1) for cluster in clusters[self.cast.persons > 0])


@pytest.fixture(scope="module")
def parse():
    return spacy.load("spacy_structpred", exclude=["latent_coref"])


@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        ('"It is late," said Ida. "It is not," Bo replied.', "Ida Bo"),
        ('"Is it late?" Ida asked.', "Ida"),
        ('"It is late," said Ida to Bo, "and it is cold."', "Ida Ida"),
        ('Ida looked at Bo and said, "It is late."', "Ida"),
        ('Bo heard Ida say, "It is late."', "Ida"),
        ('Ida told Bo:\n\n"It is late."', "Ida"),
        ('"It is late," shrugged Ida.', "Ida"),
        ('"It is late," I said.', "I"),
        ('Bo slept. Ida opened the door. "It is late."', "Ida"),
        ('Bo slept.\n\n"It is late." Ida opened the door.', "Ida"),
        ('"Is it late?" said Ida. "No." "Is it cold?" "Yes," said Bo.', "Ida Bo Ida Bo"),
        ('"Is it late, Bo?" said Ida.\n\n"No."', "Ida Bo"),
        ('Ida turned to Bo. "Are you cold?" she said.\n\n"No."', "she Bo"),
        ('"It is late," said a voice. Ida woke.', "-"),
        ('"It is late."', "-"),
    ],
)
def test_speakers(parse, text, speakers):
    story = Story(parse(text))
    assert story.named(story.speakers) == speakers


@pytest.mark.parametrize("gap", ["\n\n", "\n", "\r\n\r\n"])
def test_speakers_take_turns(parse, gap):
    lines = ['"Who is it?"', '"A friend," said Bo.', '"Why so late?" said Ida. "Well?"', '"Fog."']
    story = Story(parse(gap.join([*lines, '"Come in."'])))
    assert story.named(story.speakers) == "Ida Bo Ida Ida Bo Ida"
    assert story.named(story.hearers) == "Bo Ida Bo Bo Ida Bo"


def test_the_one_addressed_answers_and_not_a_speaker_from_before_the_narration(parse):
    lines = ['"It is late," said Bo.', "It rained.", '"Is it cold, Nora?" asked Ida.', '"No."']
    story = Story(parse("\n\n".join(lines)))
    assert story.named(story.speakers) == "Bo Ida Nora"


def test_a_wrapped_line_starts_no_turn(parse):
    text = '"Is it late?" asked Bo, who had\nno watch.\n\n"It is," said the tired\nIda.\n"Go."'
    story = Story(parse(text))
    assert story.named(story.speakers) == "Bo Ida Ida"


def test_a_source_in_a_report_goes_on_and_addresses_nobody(parse):
    paragraphs = [
        '"The port must close before the winter," Ida said.',
        '"The repairs cost more than the town earns."',
        "Bo disagreed with the plan.",
        '"You cannot run a town in that way."',
        '"The ferry has sailed for sixty years."',
    ]
    story = Story(parse("\n\n".join(paragraphs)))
    assert story.named(story.speakers) == "Ida Ida Bo Bo"
    assert story.owners() == "-"


def test_trees_do_without_verbs_of_speech():
    doc = Doc(
        spacy.blank("nb").vocab,
        words=["«", "Kommer", "du", "?", "»", "Ida", "spurte", "Bo", "."],
        spaces=[False, True, False, False, True, True, True, False, False],
        heads=[1, 6, 1, 1, 1, 6, 6, 6, 6],
        deps=["punct", "ccomp", "nsubj", "punct", "punct", "nsubj", "ROOT", "obj", "punct"],
    )
    story = Story(doc, verbs=())
    assert (story.named(story.speakers), story.named(story.hearers)) == ("Ida", "Bo")


@pytest.mark.parametrize(
    ("text", "owners"),
    [
        ('"I lost my oar," said Bo. "I saw you drop it," said Ida.', "Bo Bo Ida Bo"),
        ('Ida told Bo, "I like your hat."', "Ida Bo"),
        ('"Nora, you are late," said Ida.', "Nora"),
        ("\"I heard her say, 'I need you,' and I ran,\" said Bo.", "Bo - - Bo"),
        ('"The boys\' boat hit my oar," said Bo.', "Bo"),
        ('"I rowed.\n\n"Then I swam," said Bo.', "Bo Bo"),
        ('Ida told reporters, "You never know."', "-"),
        ('"Go," said Ida.\n\n"Will you come?" said Bo.\n\n"Stay," said Nora.', "-"),
        ('I was cold. "Go," said Ida.', "-"),
    ],
)
def test_i_and_you_join_their_owners(parse, text, owners):
    assert Story(parse(text)).owners() == owners


def test_a_group_is_no_i(parse):
    story = Story(parse('"I am cold," said the sailors.'))
    assert (story.named(story.speakers), story.voiced().tolist()) == ("sailors", [0, 1])


def test_a_cluster_with_a_name_joins_no_other(parse):
    story = Story(parse('"I am Nora," said Ida.'))
    assert story.voiced().tolist() == [0, 1, 0]
    assert story.voiced(clusters=np.int32([0, 0, 2])).tolist() == [0, 0, 2]


PIECES = ['"I see you,"', '"You, Bo?"', '"', "'", "said", "Ida", "Bo", "she", "I", ".", ",", "\n\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_voices_leave_sound_clusters(parse, pieces):
    story = Story(parse(" ".join(["Well", *pieces])))
    before, after = story.cast.clusters, story.voiced()
    assert after.tolist() == [after.tolist().index(cluster) for cluster in after]
    assert (after == after[before]).all()
    named = story.cast.is_person
    assert len(set(after[named])) == len(set(before[named]))
