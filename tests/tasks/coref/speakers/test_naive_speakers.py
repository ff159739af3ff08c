"""The compiled loops over a scene's mentions and turns, beside twins in plain Python."""

from dataclasses import replace

import numpy as np
import pytest

from spacy_structpred.tasks.coref.mentions.agreement import NUMBER_ATOMS, NUMBERS
from spacy_structpred.tasks.coref.mentions.tree import Function
from spacy_structpred.tasks.coref.speakers.clues import Clues
from spacy_structpred.tasks.coref.speakers.narration import POSSESSORS
from spacy_structpred.tasks.coref.speakers.options import Form
from spacy_structpred.tasks.coref.speakers.parts import TagKind, calls_in, find_figures, forms_in
from spacy_structpred.tasks.coref.speakers.scene import (
    APPEALS,
    COMMAS,
    EXCLAMATIONS,
    FIRST_PERSON,
    NOBODY,
    SECOND_PERSON,
    Scene,
)
from spacy_structpred.tasks.coref.speakers.turns import LISTED
from spacy_structpred.text.universal import TAG_COLUMNS, UNIVERSAL_TAGS
from tests.support.helpers import ROOT

TEXTS = [
    (ROOT / "examples/story.txt").read_text("utf-8"),
    'Clara met Susan. Her eyes shone. "Go," she said. "Yes, mother," said the old man to Tom.\n\n'
    'Bo came in. "Ann, Tom and you," he said. "No!" I said with energy. "Why?" said the sailors.',
    '"Sales of our new kettles fell again in March," the report said.\n\n'
    '"They will not rise before the end of the year."\n\n'
    '"We have seen all of this before in other towns," said Ida Holm.',
    '"Mother!"',
]


@pytest.fixture(scope="module", params=range(len(TEXTS)))
def whole_scene(bundled, request):
    doc = bundled(TEXTS[request.param], disable=["latent_coref"])
    ((_, (resolution,)),) = bundled.get_pipe("latent_coref").predict([doc])
    return resolution.reading.scene


@pytest.fixture(scope="module", params=["whole trees", "missing heads"])
def clues(whole_scene, request):
    heads = whole_scene.discourse.heads.copy()
    if request.param == "missing heads":
        heads[::5] = -1
    return Clues(with_heads(whole_scene, heads))


def with_heads(scene, heads):
    return Scene(replace(scene.discourse, heads=heads), scene.cast, scene.says)


def pos_of(scene, word):
    return UNIVERSAL_TAGS[scene.discourse.words.tags[word, TAG_COLUMNS.index("pos")]]


def is_narrator(scene, mention):
    return scene.quotes_around[mention] < 0 and scene.cast.persons[mention] == FIRST_PERSON


def form_of(scene, mention):
    if scene.cast.is_name[mention] or scene.cast.is_listed[mention] or is_narrator(scene, mention):
        return Form.NAME
    is_pronoun = pos_of(scene, scene.mention_heads[mention]) in ("PRON", "DET")
    return Form.PRONOUN if is_pronoun else Form.NOUN


def is_call(scene, mention):
    cast, nouns = scene.cast, ("NOUN", "PROPN")
    start, end, head = cast.spans[mention].tolist()
    before, after = start - 1, min(end, scene.n_words - 1)
    return (
        scene.quotes_around[mention] >= 0
        and cast.may_speak[mention]
        and not cast.persons[mention]
        and (cast.is_person[mention] or cast.is_name[mention])
        and pos_of(scene, head) in nouns
        and pos_of(scene, start) != "DET"
        and not (scene.labels[head] in LISTED and pos_of(scene, scene.heads[head]) in nouns)
        and end - start <= 5
        and scene.marks[before]
        and scene.marks[after]
        and (scene.forms[before] in COMMAS or scene.forms[after] in COMMAS | EXCLAMATIONS)
    )


def is_somebody(scene, mention):
    after = min(scene.mention_ends[mention], scene.n_words - 1)
    is_whole = form_of(scene, mention) == Form.PRONOUN or pos_of(scene, after) != "PROPN"
    is_third = scene.cast.may_speak[mention] and not scene.cast.persons[mention]
    return (is_third and is_whole) or is_narrator(scene, mention)


def actors_among(scene, mentions):
    starts = {*scene.discourse.starts.nonzero()[0], *scene.quote_rows[:, 1]}
    by_sentence = {}
    for mention in mentions:
        head = scene.mention_heads[mention]
        is_owner = scene.labels[head] in POSSESSORS
        word, depth = scene.heads[head] if is_owner else head, 0
        if scene.discourse.relations[word, 2] == Function.SUBJECT:
            for _ in range(4):
                word, depth = scene.heads[word], depth + (scene.heads[word] != word)
            sentence = sum(start <= head for start in starts)
            by_sentence.setdefault(sentence, []).append((depth, is_owner, mention))
    return sorted(min(ranks)[2] for ranks in by_sentence.values())


def kind_of_tag(clues, turn):
    scene, layout, figures = clues.scene, clues.layout, clues.figures_of
    cast, tag = scene.cast, layout.tags[turn]
    if tag == NOBODY:
        return TagKind.NO_TAG
    if form_of(scene, tag) == Form.NOUN:
        head = scene.mention_heads[tag]
        number = scene.discourse.words.tags[head, TAG_COLUMNS.index("number")]
        is_one = cast.is_person[tag] or pos_of(scene, head) == "ADJ"
        if is_one and number != NUMBER_ATOMS[NUMBERS.index("Plur")]:
            return TagKind.NOUN_TAG
    if form_of(scene, tag) != Form.PRONOUN or not cast.genders[tag]:
        return TagKind.SURE_TAG
    named = [actor for actor in figures.actors if form_of(scene, actor) == Form.NAME]
    if leads := within(scene, named, layout.pause_starts[turn], layout.starts[turn]):
        since = range(min(leads[-1], tag), max(leads[-1], tag) + 1)
        rivals = [
            m for m in since if figures.is_narrated[m] and cast.genders[m] == cast.genders[tag]
        ]
        if {*figures.numbers[[leads[-1], *rivals]]} - {NOBODY} == {figures.numbers[tag]}:
            return TagKind.SURE_TAG
    return TagKind.PRONOUN_TAG


def within(scene, mentions, start, end):
    return [mention for mention in mentions if start <= scene.mention_starts[mention] < end]


def test_forms_and_calls(clues):
    scene, mentions = clues.scene, range(len(clues.scene.cast.spans))
    assert forms_in(scene).tolist() == [form_of(scene, mention) for mention in mentions]
    assert calls_in(scene).tolist() == [mention for mention in mentions if is_call(scene, mention)]


def test_actors_and_figures(clues):
    scene, cast, figures = clues.scene, clues.scene.cast, clues.figures_of
    tags = set(clues.layout.tags_of_quotes) - {NOBODY}
    people = [m for m in range(len(cast.spans)) if is_somebody(scene, m)]
    actors = actors_among(scene, [m for m in people if figures.is_narrated[m] and m not in tags])
    notable = [m for m in people if cast.is_person[m] or form_of(scene, m) == Form.NAME]
    clusters = sorted({cast.clusters[mention] for mention in (*tags, *actors, *notable)})
    numbers = [clusters.index(each) if each in clusters else NOBODY for each in cast.clusters]
    assert figures.actors.tolist() == actors
    assert (figures.clusters.tolist(), figures.numbers.tolist()) == (clusters, numbers)


def test_kinds_of_tags(clues):
    assert clues.kinds.tolist() == [kind_of_tag(clues, turn) for turn in range(len(clues.kinds))]


def test_what_each_turn_says(clues):
    scene, layout = clues.scene, clues.layout
    for i, turn in enumerate(layout.turns):
        numbers = [quote.number for quote in turn.quotes]
        start, end = scene.quotes[numbers[0]][0], scene.quotes[numbers[-1]][1]
        assert (layout.starts[i], layout.ends[i]) == (start, end)
        tags = [tag for tag in layout.tags_of_quotes[numbers] if tag != NOBODY]
        assert layout.tags[i] == min(tags, key=lambda tag: form_of(scene, tag), default=NOBODY)
        assert layout.calls[i] == [*within(scene, layout.all_calls, start, end), NOBODY][0]
        yous = ((scene.cast.persons == SECOND_PERSON) & (scene.quotes_around >= 0)).nonzero()[0]
        assert layout.has_you[i] == bool(within(scene, yous, start, end))


def test_where_each_turn_stands(clues):
    scene, layout = clues.scene, clues.layout
    breaks, done = [0, *scene.paragraph_starts, scene.n_words], 0
    for i, (turn, start) in enumerate(zip(layout.turns, layout.starts)):
        first = max(word for word in breaks if word <= start)
        if first < turn.pause.start:
            first = [start, *(words.start for words in scene.sentences_in(turn.pause[-60:]))][-1]
        end = min(word for word in breaks if word >= layout.ends[i])
        if layout.turns[i + 1 :] and end > layout.starts[i + 1]:
            end = layout.turns[i + 1].pause.start
        assert (layout.paragraph_starts[i], layout.paragraph_ends[i]) == (first, end)
        assert (layout.pause_starts[i], layout.pauses[i]) == (done, first - done)
        is_next = layout.talk_starts[i] < i and start == done and start in breaks
        assert layout.follows[i] == (is_next and start - layout.ends[i - 1] <= 15)
        done = end


def test_which_turns_are_dialogue(clues):
    layout = clues.layout
    appeals = layout.has_you | (layout.calls >= 0) | np.isin(layout.stops, list(APPEALS))
    appeals |= layout.ends - layout.starts <= 6
    assert layout.is_report == (3 * appeals.sum() < len(appeals))
    for i, is_dialogue in enumerate(layout.is_dialogue):
        nearby = appeals[max(i - 6, 0) : i + 7]
        assert is_dialogue == (3 * nearby.sum() >= len(nearby))


@pytest.mark.parametrize("whole_scene", [0], indirect=True)
def test_a_head_outside_the_text_is_refused(whole_scene):
    scene = with_heads(whole_scene, whole_scene.discourse.heads + whole_scene.n_words)
    with pytest.raises(IndexError):
        find_figures(scene, forms_in(scene), np.zeros(len(scene.cast.spans), bool))
