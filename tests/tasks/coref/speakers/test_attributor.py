"""The learned model of speakers, trained here on made-up conversations."""

from random import Random

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_structpred.tasks.coref.speakers.attribution import Attribution
from spacy_structpred.tasks.coref.speakers.clues import Clues
from spacy_structpred.tasks.coref.speakers.model import Attributor, SpeakerGold, SpeakerSettings
from spacy_structpred.tasks.coref.speakers.options import Options
from spacy_structpred.tasks.coref.speakers.parts import TagKind

SETTINGS = SpeakerSettings(table_bits=14)
NAMES = ["Martin", "Clara", "Thomas", "Helen", "Robert", "Nora"]


class Story:
    def __init__(self, nlp, text):
        doc = nlp(text, disable=["latent_coref"])
        ((words, (resolution,)),) = nlp.get_pipe("latent_coref").predict([doc])
        scene, forms = resolution.reading.scene, words.forms()
        self.clues = scene and Clues(scene)
        self.heads = [forms[head] for head in resolution.spans[:, 2]]

    def cluster_of(self, head):
        return self.clues.scene.cast.clusters[self.heads.index(head)]

    def figure_of(self, head):
        return self.clues.figures_of.numbers[self.heads.index(head)]

    def named(self, mentions):
        return " ".join(self.heads[mention] if mention >= 0 else "-" for mention in mentions)

    def candidates(self, turn):
        options = Options(self.clues)
        figures = options.figures[slice(*options.bounds[turn : turn + 2])]
        return set(self.named(self.clues.figures_of.clusters[figures[figures >= 0]]).split())


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("spacy_structpred", exclude=["ner"])


def conversation(pair, n_turns, tagged):
    lines = (f'"Why?" said {pair[i % 2]}.' if i in tagged else '"Why?"' for i in range(n_turns))
    return "\n\n".join(lines)


@pytest.fixture(scope="module")
def attributor(nlp):
    """Only the last untagged turn has a label, so those before it are latent."""
    rng, golds = Random(0), []
    for _ in range(40):
        pair, n_turns = rng.sample(NAMES, 2), rng.randrange(3, 9)
        story = Story(nlp, conversation(pair, n_turns, tagged={0, 1}))
        speakers = {n_turns - 1: [story.cluster_of(pair[(n_turns - 1) % 2])]}
        golds.append(SpeakerGold(story.clues, speakers))
    model = Attributor.blank(SETTINGS)
    for epoch in range(8):
        model.train(golds, SETTINGS, epoch)
    return model


def test_it_learns_that_speakers_take_turns(nlp, attributor):
    story = Story(nlp, conversation(["Anna", "Peter"], 12, tagged={0, 1}))
    found = attributor.attribute(story.clues.scene)
    assert story.named(found.speakers) == " ".join(["Anna Peter"] * 6)
    assert story.named(found.hearers) == " ".join(["Peter Anna"] * 6)


def test_a_saved_model_chooses_the_same(nlp, attributor):
    clues = Story(nlp, conversation(["Anna", "Peter"], 9, tagged={2, 7})).clues
    copy = Attributor.from_bytes(attributor.to_bytes())
    assert copy.predict(clues).tolist() == attributor.predict(clues).tolist()


@pytest.mark.parametrize(
    ("text", "candidates"),
    [
        ('Martin met Clara and Thomas. "Go," said Clara.', {"Clara"}),
        ('Martin met Clara. Thomas came. "Go," he said.', {"Thomas"}),
        ('Martin met Clara and Thomas. "Go," he said.', {"Martin", "Thomas"}),
        ('I met Clara.\n\n"Go."', {"I", "Clara"}),
        ('"Martin is away."', set()),
        (f'Martin left.\n\n{"It rained all day. " * 30}\n\n"Go."', set()),
    ],
)
def test_candidates(nlp, text, candidates):
    assert Story(nlp, text).candidates(0) == candidates


def test_nobody_answers_herself_but_a_source_goes_on(nlp):
    untrained = Attributor.blank(SETTINGS)
    for speech, speakers in (
        ("Is it late?", "Clara Martin"),
        ("The port must close soon.", "Clara Clara"),
    ):
        story = Story(
            nlp, f'Martin came.\n\n"{speech}" Clara said.\n\n"{speech}"'.replace('." C', '," C')
        )
        assert story.named(untrained.attribute(story.clues.scene).speakers) == speakers


def test_nobody_is_her_own_mother(nlp):
    story = Story(nlp, 'Clara sat down.\n\n"Go," said her mother.')
    assert story.candidates(0) == {"mother"}


@pytest.mark.parametrize(
    ("text", "tag", "kind"),
    [
        ('Clara sat down. "Go," she said.', "she", TagKind.SURE_TAG),
        ('Clara met Susan. "Go," she said.', "she", TagKind.PRONOUN_TAG),
        ('Clara sat down. "Go," said the old woman.', "woman", TagKind.NOUN_TAG),
        ('Clara sat down. "Go," was her reply.', "her", TagKind.SURE_TAG),
        ('Clara sat down. "Go," was the answer.', "-", TagKind.NO_TAG),
        ('"Go," said the sailors.', "sailors", TagKind.SURE_TAG),
        ('"Sales fell," the report said.', "report", TagKind.SURE_TAG),
    ],
)
def test_kinds_of_tags(nlp, text, tag, kind):
    story = Story(nlp, text)
    assert (story.named(story.clues.layout.tags), story.clues.kinds.tolist()) == (tag, [kind])


@pytest.mark.parametrize("name", ["Martin", "Thomas"])
def test_the_pronoun_of_a_tag_joins_the_chosen_character(nlp, name):
    story = Story(nlp, 'Martin came. Thomas sat.\n\n"Go," he said, and took his hat.')
    found = Attribution.of(story.clues, np.array([story.figure_of(name)]))
    assert story.named(found.speakers) == "he"
    assert found.clusters[story.heads.index("he")] == found.clusters[story.heads.index(name)]
    assert found.clusters[story.heads.index("his")] == found.clusters[story.heads.index(name)]


def test_a_manner_is_no_hearer(nlp, attributor):
    story = Story(nlp, '"Go," said Clara in a kind voice.')
    assert story.named(attributor.attribute(story.clues.scene).hearers) == "-"


@pytest.mark.parametrize(("answers_her", "is_alias"), [(False, True), (True, False)])
def test_a_description_that_is_answered_by_a_name_is_that_character(nlp, answers_her, is_alias):
    other = "Mrs. Holt" if answers_her else "Martin"
    exchange = f'"It is late," said the landlady.\n\n"Yes, Mrs. Holt, it is," said {other}.'
    story = Story(nlp, "\n\n".join(["Mrs. Holt kept an inn. Martin came.", *[exchange] * 3]))
    assert (story.cluster_of("landlady") == story.cluster_of("Holt")) == is_alias


PIECES = [
    '"I see you,"',
    '"You, Bo?"',
    '"',
    "said",
    "Clara",
    "Bo",
    "she",
    "I",
    "the man",
    "her son",
]


@given(st.lists(st.sampled_from([*PIECES, ".", ",", "\n\n", "\n\n—Go,"]), max_size=30))
def test_any_text_gives_sound_mentions_and_clusters(nlp, attributor, pieces):
    if clues := Story(nlp, " ".join(["Well", *pieces])).clues:
        speakers, hearers, clusters, _ = attributor.attribute(clues.scene)
        assert len(speakers) == len(hearers) == len(clues.scene.quotes)
        assert all(-1 <= mention < len(clusters) for mention in [*speakers, *hearers])
        assert clusters.tolist() == [clusters.tolist().index(cluster) for cluster in clusters]
        assert not (
            (clusters[speakers] == clusters[hearers]) & (speakers >= 0) & (hearers >= 0)
        ).any()
