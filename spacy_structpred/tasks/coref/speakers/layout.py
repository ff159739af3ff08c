"""The turns of a text as arrays: where each stands, and whom its tag and its speech name."""

from collections.abc import Iterator

import numpy as np

from spacy_structpred.tasks.coref.mentions.tree import Function
from spacy_structpred.tasks.coref.speakers.figures import calls_in, forms_in, is_among
from spacy_structpred.tasks.coref.speakers.options import Form
from spacy_structpred.tasks.coref.speakers.scene import APPEALS, NOBODY, SECOND_PERSON, Scene
from spacy_structpred.tasks.coref.speakers.tags import Tags
from spacy_structpred.tasks.coref.speakers.turns import Turn, conversations

SHORT_PAUSE = 30  # After more words of narration, a turn need not be meant for its neighbour.
_LONGEST_BEAT, _LONGEST_TAG = 60, 15
# In a dialogue, at least one in so many of the nearby turns retorts, asks, exclaims or addresses
# somebody.
_TURNS_PER_APPEAL, _TURNS_NEARBY = 3, 6
_LONGEST_RETORT = 6  # With its punctuation.


class Layout:
    """The arrays have a row for each of `turns`, unless their names say otherwise. A mention is
    NOBODY where there is none. The scene must have a quote and a mention.
    """

    is_dialogue: np.ndarray
    is_report: bool  # Of the whole text.

    def __init__(self, scene: Scene) -> None:
        self._scene, talks = scene, list(conversations(scene))
        self._lay_out(talks)
        goes_on = self.follows & (self.tags < 0)
        if self.is_report and goes_on.any():  # A source goes on until another is named.
            are_joined = iter(goes_on.tolist())
            self._lay_out([_joined(talk, are_joined) for talk in talks])
            self.is_report, self.is_dialogue = True, np.zeros_like(self.is_dialogue)

    def _lay_out(self, talks: list[list[Turn]]) -> None:
        scene = self._scene
        self.turns = turns = [turn for talk in talks for turn in talk]
        sizes = np.array([len(talk) for talk in talks])
        self.talk_ends = sizes.cumsum().repeat(sizes)  # Of its conversation, in turns.
        self.talk_starts = self.talk_ends - sizes.repeat(sizes)

        quotes = [quote for turn in turns for quote in turn.quotes]
        self.first_quotes = firsts = np.array([turn.quotes[0].number for turn in turns])
        self.last_quotes = lasts = np.append(firsts[1:], len(quotes)) - 1
        self.starts, self.ends = scene.quote_rows[firsts, 0], scene.quote_rows[lasts, 1]
        self.stops = np.array(list(map(scene.final_stop, lasts.tolist())))
        self.paragraph_starts, self.paragraph_ends = self._paragraphs()
        self.pause_starts = np.append(0, self.paragraph_ends[:-1])
        self.pauses = self.paragraph_starts - self.pause_starts
        # Whether it opens its paragraph, with no more than a short tag since the last speech.
        self.follows = (self.starts == self.pause_starts) & (
            self.talk_starts < np.arange(len(turns))
        )
        self.follows[1:] &= self.starts[1:] - self.ends[:-1] <= _LONGEST_TAG
        breaks = np.array([*scene.paragraph_starts, scene.n_words])
        self.follows &= breaks[breaks.searchsorted(self.starts)] == self.starts

        self.forms_of_mentions = forms = forms_in(scene)
        self.tags_of_quotes = tags = np.array(list(map(Tags(scene).speaker, quotes)))
        # Of a turn's tags, a name says most, and then a noun.
        ranks = np.where(tags < 0, len(Form), forms[tags]) * len(quotes)
        best = np.minimum.reduceat(ranks + np.arange(len(quotes)), firsts) % len(quotes)
        self.tags, self.verbs = tags[best], np.array([quote.verb for quote in quotes])[best]
        self.hearers = self._without_manners(np.array([turn.hearer for turn in turns]))
        self.all_calls = calls_in(scene)
        self.calls = self.first(self.all_calls, self.starts, self.ends)

        yous = ((scene.cast.persons == SECOND_PERSON) & (scene.quotes_around >= 0)).nonzero()[0]
        self.has_you = self.first(yous, self.starts, self.ends) >= 0
        appeals = self.has_you | (self.calls >= 0) | is_among(self.stops, APPEALS)
        appeals |= self.ends - self.starts <= _LONGEST_RETORT
        self.is_dialogue = _are_in_dialogue(appeals)
        self.is_report = int(appeals.sum()) * _TURNS_PER_APPEAL < len(turns)

    def _paragraphs(self) -> tuple[np.ndarray, np.ndarray]:
        """The words that belong to each turn. If a paragraph has several turns, or the text has
        no paragraphs, a turn has its tag and the sentence before it.
        """
        scene, starts = self._scene, self.starts
        breaks = np.array([0, *scene.paragraph_starts, scene.n_words])
        firsts = breaks[breaks.searchsorted(starts, "right") - 1]
        ends = breaks[breaks.searchsorted(self.ends)]
        pause_starts = np.array([*(turn.pause.start for turn in self.turns), scene.n_words])
        is_shared = ends > np.append(starts[1:], scene.n_words)
        ends = np.where(is_shared, pause_starts[1:], ends)
        for place in (firsts < pause_starts[:-1]).nonzero()[0].tolist():
            sentences = scene.sentences_in(self.turns[place].pause[-_LONGEST_BEAT:])
            firsts[place] = sentences[-1].start if sentences else starts[place]
        return firsts, ends

    def _without_manners(self, hearers: np.ndarray) -> np.ndarray:
        """In `she said with energy`, only a parser finds a hearer."""
        cast, relations = self._scene.cast, self._scene.discourse.relations
        is_object = relations[cast.spans[hearers, 2], 2] == Function.OBJECT
        is_noun = self.forms_of_mentions[hearers] == Form.NOUN
        return np.where(is_noun & ~is_object & ~cast.is_person[hearers], NOBODY, hearers)

    def first(self, mentions: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """Of these mentions, which are in text order, the first in each stretch of words."""
        words = self._scene.cast.spans[mentions, 0]
        low, high = words.searchsorted(starts), words.searchsorted(ends)
        return np.where(low < high, np.append(mentions, NOBODY)[low], NOBODY)

    def last(self, mentions: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        words = self._scene.cast.spans[mentions, 0]
        low, high = words.searchsorted(starts), words.searchsorted(ends)
        return np.where(low < high, np.append(mentions, NOBODY)[high - 1], NOBODY)


def _are_in_dialogue(appeals: np.ndarray) -> np.ndarray:
    """Or else in a report, which quotes its sources one after another."""
    before, places = np.append(0, appeals.cumsum()), np.arange(len(appeals))
    low = np.maximum(places - _TURNS_NEARBY, 0)
    high = np.minimum(places + _TURNS_NEARBY + 1, len(appeals))
    return (before[high] - before[low]) * _TURNS_PER_APPEAL >= high - low


def _joined(talk: list[Turn], are_joined: Iterator[bool]) -> list[Turn]:
    """`are_joined` tells of each turn whether it belongs to the one before."""
    turns: list[Turn] = []
    for turn, is_joined in zip(talk, are_joined):
        if is_joined:
            turns[-1].quotes += turn.quotes
        else:
            turns.append(turn)
    return turns
