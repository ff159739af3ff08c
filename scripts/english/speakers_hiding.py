"""Make labels of a text's own speech tags: drop some, and give others a pronoun for their name."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from random import Random
from typing import NamedTuple

import numpy as np

from spacy_structpred.tasks.coref.mentions.description import Referent
from spacy_structpred.tasks.coref.speakers.clues import Clues
from spacy_structpred.tasks.coref.speakers.narration import Tag, tag_after, tag_before
from spacy_structpred.tasks.coref.speakers.options import CUE_COLUMNS, Form
from spacy_structpred.tasks.coref.speakers.parts import TagKind
from spacy_structpred.tasks.coref.speakers.scene import NOBODY, QUESTION_MARKS
from spacy_structpred.tasks.coref.speakers.turns import Turn

# Of the tags with a name or a noun, the shares that are dropped and that get a pronoun.
_DROPPED, _PRONOUNS = 0.3, 0.25
_DESCRIBED = 0.2  # Of the latter, the share that gets one of the phrases below instead.
_PRONOUN_OF: dict[int, str] = {Referent.MALE: "he", Referent.FEMALE: "she"}
_ANYBODY = "the other, the latter, his companion, her companion, his friend, her friend, her cousin"
_PHRASES_OF: dict[int, list[str]] = {
    Referent.MALE: f"""{_ANYBODY}, the man, the young man, the old man, the young man, the lad,
        the boy, the youth, the old gentleman, that gentleman, her father, his father, her brother,
        her husband, his uncle, his son, his nephew, his host, his visitor""".split(","),
    Referent.FEMALE: f"""{_ANYBODY}, the woman, the girl, the young girl, the girl, the young lady,
        the old lady, that lady, the old woman, her mother, his mother, her sister, his sister,
        his wife, her aunt, her daughter, her niece, his hostess, her visitor""".split(","),
}
# Such a noun may stand for anybody, so a tag that has one tells nothing for sure.
_GENERAL_NOUNS = {phrase.split()[-1] for phrases in _PHRASES_OF.values() for phrase in phrases}
_LONGEST_DROPPED = 25
_SHORT_LENGTHS = (400, 400, 800, 800, 1600, 5000)  # In characters.


class Passage(NamedTuple):
    text: str
    offsets: np.ndarray  # For each word, its start and its end in characters.
    clues: Clues

    def word(self, number: int) -> str:
        return self.text[slice(*self.offsets[number])]

    def is_general(self, mention: int) -> bool:
        """`The girl` and `her mother` are, but not `a girl`, `my mother` or `the porter`."""
        first, _, head = self.clues.scene.cast.spans[mention].tolist()
        is_own = self.word(first).lower() in ("a", "an", "another", "my")
        return self.word(head) in _GENERAL_NOUNS and not is_own

    def start_of(self, mention: int) -> int:
        """Of its head."""
        return self.offsets.item(self.clues.figures_of.heads[mention], 0)


class Label(NamedTuple):
    """In characters."""

    quote: int
    speaker: int  # The head of one of the speaker's mentions.


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def hide_tags(passage: Passage, rng: Random, trusts_links: bool = False) -> tuple[str, list[Label]]:
    """The text must be read anew, so that neither its parse nor its links know what was hidden.

    With `trusts_links`, the tags that have a pronoun are labels too.
    """
    edits: list[_Edit] = []
    hidden: dict[int, int] = {}
    for turn in passage.clues.layout.turns:
        found = _only_tag(passage, turn, trusts_links)
        if found and (draw := rng.random()) < _DROPPED + _PRONOUNS:
            quote, tag = found
            if draw < _DROPPED:
                edit = _dropping(passage, turn, quote, tag)
            else:
                edit = _rewording(passage, quote, tag, _other_words(passage, tag.speaker, rng))
            if edit and (not edits or edits[-1].end <= edit.start):
                edits.append(edit)
                hidden[tag.speaker] = passage.offsets.item(_words_of(passage, turn).start, 0)
    starts = [edit.start for edit in edits]
    shifts = [0, *accumulate(len(edit.text) - edit.end + edit.start for edit in edits)]

    def moved(offset: int) -> int | None:
        place = bisect_right(starts, offset)
        return None if place and offset < edits[place - 1].end else offset + shifts[place]

    kept = [m for m in passage.clues.figures_of.shown if moved(passage.start_of(m)) is not None]
    labels = [
        Label(moved(hidden[speaker]) or 0, moved(passage.start_of(twin)) or 0)
        for speaker, twin in _twins(passage, list(hidden), kept)
    ]
    return _edited(passage.text, edits), labels


def _words_of(passage: Passage, turn: Turn) -> range:
    quotes = passage.clues.scene.quotes
    return range(quotes[turn.quotes[0].number][0], quotes[turn.quotes[-1].number][1])


def _only_tag(passage: Passage, turn: Turn, trusts_links: bool) -> tuple[int, Tag] | None:
    """The quote and its tag, if the turn has just one, and that tells who speaks."""
    scene, tagged = passage.clues.scene, [q.number for q in turn.quotes if q.speaker != NOBODY]
    if len(tagged) != 1:
        return None
    tag = tag_after(scene, tagged[0]) or tag_before(scene, tagged[0])
    if not tag or tag.verb is None or tag.speaker == NOBODY or not scene.may_speak(tag.speaker):
        return None
    if scene.mention_ends[tag.speaker] > tag.words.stop:
        return None
    is_pronoun = passage.clues.figures_of.forms[tag.speaker] == Form.PRONOUN
    is_vague = is_pronoun or passage.is_general(tag.speaker)
    return None if is_vague and not trusts_links else (tagged[0], tag)


def _dropping(passage: Passage, turn: Turn, quote: int, tag: Tag) -> _Edit | None:
    """`"Go," said Ann, "now."` becomes `"Go, now."`, and `"Go," said Ann.` becomes `"Go."`"""
    text, offsets, words = passage.text, passage.offsets, tag.words
    if len(words) > _LONGEST_DROPPED or words.start < passage.clues.scene.quotes[quote][0]:
        return None
    stop, mark = offsets.item(words.start - 2, 0), offsets.item(words.start - 1, 0)
    end = offsets.item(words[-1], 1)
    speech = text[stop:mark]
    if speech == "," and text[end - 1] not in ",;:-":
        speech = "."
    if quote != turn.quotes[-1].number and passage.clues.scene.quotes[quote + 1][0] == words.stop:
        return _Edit(stop, offsets.item(words.stop, 0) + 1, f"{speech} ")
    return _Edit(stop, end, speech + text[mark : offsets.item(words.start - 1, 1)])


def _other_words(passage: Passage, speaker: int, rng: Random) -> str | None:
    cast = passage.clues.scene.cast
    if not (gender := cast.genders.item(speaker)) or cast.persons[speaker]:
        return None
    is_described = cast.is_name[speaker] and rng.random() < _DESCRIBED
    return rng.choice(_PHRASES_OF[gender]).strip() if is_described else _PRONOUN_OF[gender]


def _rewording(passage: Passage, quote: int, tag: Tag, words: str | None) -> _Edit | None:
    """Both `said Ann` and `Ann said` become `she said`, but `said the girl` keeps its order."""
    if words is None:
        return None
    scene, offsets = passage.clues.scene, passage.offsets
    first, end, _ = scene.cast.spans[tag.speaker].tolist()
    if tag.verb == first - 1 and words in _PRONOUN_OF.values():
        first, words = first - 1, f"{words} {passage.word(first - 1)}"
    if scene.discourse.starts[first] and first < scene.quotes[quote][0]:
        words = words.capitalize()
    return _Edit(offsets.item(first, 0), offsets.item(end - 1, 1), words)


def _twins(passage: Passage, speakers: list[int], kept: list[int]) -> Iterator[tuple[int, int]]:
    """Each speaker with the nearest kept mention of its cluster that has the same head, or for a
    pronoun any noun or name.
    """
    scene, is_pronoun = passage.clues.scene, passage.clues.figures_of.forms == Form.PRONOUN

    def key(mention: int) -> tuple[int, int]:
        head = 0 if is_pronoun[mention] else scene.forms[scene.mention_heads[mention]]
        return scene.cast.clusters.item(mention), head

    alike = defaultdict(list)
    for mention in kept:
        if not is_pronoun[mention]:
            alike[key(mention)].append(mention)
            alike[key(mention)[0], 0].append(mention)
    for speaker in speakers:
        place = bisect_right(others := alike[key(speaker)], speaker)
        if near := others[max(place - 1, 0) : place + 1]:
            yield speaker, min(near, key=lambda other: abs(other - speaker))


def _edited(text: str, edits: list[_Edit]) -> str:
    ends = [0, *(edit.end for edit in edits)]
    return "".join(text[end : e.start] + e.text for end, e in zip(ends, edits)) + text[ends[-1] :]


def speakers_by_turn(passage: Passage, labels: list[Label]) -> dict[int, list[int]]:
    """`passage` is the edited text. A label is lost if its turn or its mention is not found."""
    clues, word_starts = passage.clues, passage.offsets[:, 0]
    turn_at = {
        word_starts.item(_words_of(passage, t).start): i for i, t in enumerate(clues.layout.turns)
    }
    clusters = clues.scene.cast.clusters
    cluster_at = {passage.start_of(m): clusters.item(m) for m in clues.figures_of.shown}
    return {
        turn_at[quote]: [cluster_at[speaker]]
        for quote, speaker in labels
        if quote in turn_at and speaker in cluster_at
    }


def plain_turns(passage: Passage) -> Iterator[tuple[int, list[int]]]:
    """Authors give a name where there is doubt, so hidden names never show the plainest cases:
    `Ann rose. "Go."`, the same with `she said`, `said the porter`, and the answer to `Well, Ann?`
    """
    clues = passage.clues
    cast, forms = clues.scene.cast, clues.figures_of.forms
    cues = (clues.cues[:, CUE_COLUMNS.index(name)].tolist() for name in ("tag", "closer", "after"))
    for turn, (kind, tag, closer, after) in enumerate(zip(clues.kinds.tolist(), *cues)):
        actor = after if closer == NOBODY and kind == TagKind.NO_TAG else closer
        agrees = tag == NOBODY or cast.clusters[tag] == cast.clusters[actor]
        if kind == TagKind.NOUN_TAG and not passage.is_general(tag):
            yield turn, [cast.clusters.item(tag)]
        elif actor != NOBODY and forms[actor] == Form.NAME and agrees and kind != TagKind.SURE_TAG:
            yield turn, [cast.clusters.item(actor)]
        elif kind == TagKind.NO_TAG and (asked := _asked_before(clues, turn)) != NOBODY:
            yield turn, [cast.clusters.item(asked)]


def _asked_before(clues: Clues, turn: int) -> int:
    layout = clues.layout
    if not turn or layout.pauses[turn] or layout.stops[turn - 1] not in QUESTION_MARKS:
        return NOBODY
    call = layout.calls.item(turn - 1)
    return call if call != NOBODY and clues.figures_of.forms[call] == Form.NAME else NOBODY


def introduced_turns(passage: Passage) -> dict[int, list[int]]:
    """In a news report, a quote without a tag is by the subject of the sentence before it."""
    clues, cast = passage.clues, passage.clues.scene.cast
    leads = clues.cues[:, CUE_COLUMNS.index("lead")]
    is_introduced = (clues.kinds == TagKind.NO_TAG) & (leads >= 0) & cast.is_person[leads]
    return {turn: [cast.clusters.item(leads[turn])] for turn in is_introduced.nonzero()[0].tolist()}


def short_texts(text: str, labels: list[Label], rng: Random) -> Iterator[tuple[str, list[Label]]]:
    """Cut at paragraphs, each with the labels that lie in it. A book knows its characters well,
    and a few paragraphs do not.
    """
    start = 0
    while (end := text.find("\n\n", start + rng.choice(_SHORT_LENGTHS))) >= 0:
        own = [each for each in labels if start <= min(each) and max(each) < end]
        yield text[start:end], [Label(quote - start, speaker - start) for quote, speaker in own]
        start = end + 2
