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
from spacy_structpred.tasks.coref.speakers.options import Form
from spacy_structpred.tasks.coref.speakers.scene import NOBODY
from spacy_structpred.tasks.coref.speakers.turns import Turn

# Of the tags with a name or a noun, the shares that are dropped and that get a pronoun.
_DROPPED, _PRONOUNS = 0.3, 0.2
_PRONOUN_OF: dict[int, str] = {Referent.MALE: "he", Referent.FEMALE: "she"}
_LONGEST_DROPPED = 25


class Passage(NamedTuple):
    text: str
    offsets: np.ndarray  # For each word, its start and its end in characters.
    clues: Clues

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
    for turn in passage.clues.turns:
        found = _only_tag(passage, turn, trusts_links)
        if found and (draw := rng.random()) < _DROPPED + _PRONOUNS:
            quote, tag = found
            hide = _dropping if draw < _DROPPED else _as_pronoun
            edit = hide(passage, turn, quote, tag)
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
    return None if is_pronoun and not trusts_links else (tagged[0], tag)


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


def _as_pronoun(passage: Passage, turn: Turn, quote: int, tag: Tag) -> _Edit | None:
    """Both `said Ann` and `Ann said` become `she said`."""
    cast, offsets = passage.clues.scene.cast, passage.offsets
    pronoun = _PRONOUN_OF.get(cast.genders.item(tag.speaker))
    first, end, _ = cast.spans[tag.speaker].tolist()
    if not pronoun or cast.persons[tag.speaker]:
        return None
    if passage.clues.scene.discourse.starts[first] and first < _words_of(passage, turn).start:
        pronoun = pronoun.capitalize()
    if tag.verb == first - 1:
        verb = passage.text[slice(*offsets[tag.verb])]
        return _Edit(offsets.item(tag.verb, 0), offsets.item(end - 1, 1), f"{pronoun} {verb}")
    return _Edit(offsets.item(first, 0), offsets.item(end - 1, 1), pronoun)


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
    turn_at = {word_starts.item(_words_of(passage, t).start): i for i, t in enumerate(clues.turns)}
    clusters = clues.scene.cast.clusters
    cluster_at = {passage.start_of(m): clusters.item(m) for m in clues.figures_of.shown}
    return {
        turn_at[quote]: [cluster_at[speaker]]
        for quote, speaker in labels
        if quote in turn_at and speaker in cluster_at
    }
