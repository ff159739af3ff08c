"""All that the model is told of a text's turns, as the arrays that options.pxd describes."""

from enum import IntEnum

import numpy as np

from spacy_structpred.tasks.coref.mentions.agreement import NUMBER_ATOMS, NUMBERS
from spacy_structpred.tasks.coref.mentions.tree import Function
from spacy_structpred.tasks.coref.speakers import options
from spacy_structpred.tasks.coref.speakers.figures import Figures, as_rows, calls_in, is_among
from spacy_structpred.tasks.coref.speakers.options import Form, Sign
from spacy_structpred.tasks.coref.speakers.scene import (
    APPEALS,
    NOBODY,
    SECOND_PERSON,
    Scene,
)
from spacy_structpred.tasks.coref.speakers.tags import Tags
from spacy_structpred.tasks.coref.speakers.turns import Turn, conversations
from spacy_structpred.text.spelling import SPELLING_COLUMNS
from spacy_structpred.text.universal import TAG_COLUMNS, UNIVERSAL_TAGS

_WORD = SPELLING_COLUMNS.index("word")
_POS, _NUMBER = TAG_COLUMNS.index("pos"), TAG_COLUMNS.index("number")
_ADJECTIVE, _PLURAL = UNIVERSAL_TAGS.index("ADJ"), NUMBER_ATOMS[NUMBERS.index("Plur")]
_PRONOUN = UNIVERSAL_TAGS.index("PRON")
_DETERMINING = [TAG_COLUMNS.index(name) for name in ("definite", "poss", "person")]
_LENGTHS = np.array([1, 6, 12, 25, 50, 100, 300])
# How far a speaker may be from a turn of a conversation, and from a lone quote without a tag.
_REACH, _LONE_REACH = 4000, 60
# In a dialogue, at least one in so many of the nearby turns retorts, asks, exclaims or addresses
# somebody.
_TURNS_PER_APPEAL, _TURNS_NEARBY = 3, 6
_LONGEST_RETORT = 6  # With its punctuation.


class TagKind(IntEnum):
    """The model chooses the speaker of all but the last."""

    NONE = 1
    PRONOUN = 2
    NOUN = 4
    SURE = 3


class Clues:
    """Most arrays have a row for each of `turns`. The scene must have a quote and a mention."""

    def __init__(self, scene: Scene) -> None:
        self.scene, talks = scene, list(conversations(scene))
        self.turns = turns = [turn for talk in talks for turn in talk]
        sizes = np.array([len(talk) for talk in talks])
        self._talk_ends = sizes.cumsum().repeat(sizes)
        self._talk_starts = self._talk_ends - sizes.repeat(sizes)
        quotes = [quote for turn in turns for quote in turn.quotes]
        self.tags_of_quotes = tags = np.array(list(map(Tags(scene).speaker, quotes)))
        self.hearers = np.array([_hearer(scene, turn) for turn in turns])
        self._calls = calls_in(scene)
        called = np.concatenate([self._calls, self.hearers[self.hearers >= 0]])
        self.figures_of = figures = Figures(scene, tags[tags >= 0], called)

        firsts = np.array([turn.quotes[0].number for turn in turns])
        lasts = np.append(firsts[1:], len(quotes)) - 1
        self._starts, self._ends = scene.quote_rows[firsts, 0], scene.quote_rows[lasts, 1]
        self._stops = np.array(list(map(scene.final_stop, lasts.tolist())))
        self.paragraph_starts, self.paragraph_ends = self._paragraphs()
        # Of a turn's tags, a name says most, and then a noun.
        ranks = np.where(tags < 0, len(Form), figures.forms[tags]) * len(quotes)
        best = np.minimum.reduceat(ranks + np.arange(len(quotes)), firsts) % len(quotes)
        self.tags, self._verbs = tags[best], np.array([quote.verb for quote in quotes])[best]
        self.kinds = self._kinds_of_tags()
        self.speech, speech_starts = _speech(scene)
        self._speech_starts, self._speech_ends = speech_starts[firsts], speech_starts[lasts + 1]

        genders = scene.cast.genders
        references = {"figure": figures.numbers, "form": figures.forms, "gender": genders}
        self.references = as_rows(references, options.REFERENCE_COLUMNS)
        self.figures = as_rows(figures.traits(), options.FIGURE_COLUMNS)
        self.sightings = as_rows(figures.sightings(self.paragraph_ends), options.SIGHTING_COLUMNS)
        self.places = as_rows(self._places(), options.PLACE_COLUMNS)
        cues = self._cues()
        self.cues, self.calls = as_rows(cues, options.CUE_COLUMNS), cues["call"]
        self.pauses = self.paragraph_starts - _shifted(self.paragraph_ends, 0)
        atoms = self._turn_atoms()
        self.is_dialogue = atoms["is_dialogue"]
        self.turn_atoms = np.zeros((len(turns) + 2, len(atoms)), np.uint32)
        self.turn_atoms[1:-1] = as_rows(atoms, options.TURN_COLUMNS)

    def _kinds_of_tags(self) -> np.ndarray:
        """A pronoun without a gender says too little to overrule its link. A noun may be a
        character's if it is one person, or no noun at all: `the other`.
        """
        cast, tags, forms = self.scene.cast, self.tags, self.figures_of.forms[self.tags]
        heads = self.scene.discourse.words.tags[cast.spans[tags, 2]]
        is_one = cast.is_person[tags] | (heads[:, _POS] == _ADJECTIVE)
        kinds = np.full(len(tags), int(TagKind.SURE))
        kinds[(forms == Form.PRONOUN) & (cast.genders[tags] > 0)] = TagKind.PRONOUN
        kinds[(forms == Form.NOUN) & is_one & (heads[:, _NUMBER] != _PLURAL)] = TagKind.NOUN
        kinds[tags < 0] = TagKind.NONE
        return kinds

    def _paragraphs(self) -> tuple[np.ndarray, np.ndarray]:
        """The words that belong to each turn. If a paragraph has several turns, or the text has
        no paragraphs, a turn has its tag and the sentence before it.
        """
        scene, starts = self.scene, self._starts
        breaks = np.array([0, *scene.paragraph_starts, scene.n_words])
        firsts = breaks[breaks.searchsorted(starts, "right") - 1]
        ends = breaks[breaks.searchsorted(self._ends)]
        pause_starts = np.array([*(turn.pause.start for turn in self.turns), scene.n_words])
        is_shared = ends > np.append(starts[1:], scene.n_words)
        ends = np.where(is_shared, pause_starts[1:], ends)
        for place in (firsts < pause_starts[:-1]).nonzero()[0].tolist():
            sentences = scene.sentences_in(self.turns[place].pause[-_LONE_REACH:])
            firsts[place] = sentences[-1].start if sentences else starts[place]
        return firsts, ends

    def _places(self) -> dict[str, np.ndarray]:
        is_lone = (self._talk_ends - self._talk_starts == 1) & (self.kinds == TagKind.NONE)
        lone_reach = self._starts - self.paragraph_starts + _LONE_REACH
        return {
            "start": self._starts,
            "end": self._ends,
            "talk_start": self.paragraph_starts[self._talk_starts],
            "talk_end": self.paragraph_ends[self._talk_ends - 1],
            "reach": np.where(is_lone, lone_reach, _REACH),
            "speaker": np.where(
                self.kinds == TagKind.SURE, self.figures_of.numbers[self.tags], NOBODY
            ),
            "is_described": self.kinds == TagKind.NOUN,
            "gender": self.scene.cast.genders[self.tags] * (self.tags >= 0),
            "first_word": self._speech_starts,
            "end_word": self._speech_ends,
        }

    def _cues(self) -> dict[str, np.ndarray]:
        figures, starts, firsts = self.figures_of, self._starts, self.paragraph_starts
        actors, pause_starts = figures.actors, _shifted(self.paragraph_ends, 0)
        breaks = np.array([0, *self.scene.paragraph_starts])
        lead_starts = np.maximum(breaks[breaks.searchsorted(firsts).clip(1) - 1], pause_starts)
        others = np.setdiff1d(figures.shown_by(Sign.APPEARS, Sign.IS_PRONOUN), actors)
        others = others[~is_among_many(others, self.tags, len(figures.heads))]
        return {
            "tag": self.tags,
            "hearer": self.hearers,
            "call": self._first(self._calls, starts, self._ends),
            "topic": self._first(figures.shown_by(Sign.IS_TALKED_OF), starts, self._ends),
            "opener": self._first(actors, firsts, starts),
            "closer": self._last(actors, firsts, starts),
            "after": self._first(actors, starts, self.paragraph_ends),
            "lead": self._last(actors, pause_starts, firsts),
            "lead_opener": self._first(actors, lead_starts, firsts),
            "patient": self._last(others, lead_starts, starts),
        }

    def _first(self, mentions: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """Of these mentions, the first in each stretch of words, or NOBODY."""
        mentions, low, high = self._within(mentions, starts, ends)
        return np.where(low < high, mentions[low], NOBODY)

    def _last(self, mentions: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        mentions, low, high = self._within(mentions, starts, ends)
        return np.where(low < high, mentions[high - 1], NOBODY)

    def _within(
        self, mentions: np.ndarray, starts: np.ndarray, ends: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        words = self.scene.cast.spans[mentions, 0]
        order = words.argsort(kind="stable")
        words = words[order]
        return (
            np.append(mentions[order], NOBODY),
            words.searchsorted(starts),
            words.searchsorted(ends),
        )

    def _turn_atoms(self) -> dict[str, np.ndarray]:
        scene, starts, ends = self.scene, self._starts, self._ends
        words = scene.discourse.words.spelling[:, _WORD]
        heads = self.figures_of.heads
        yous = ((scene.cast.persons == SECOND_PERSON) & ~self.figures_of.is_narrated).nonzero()[0]
        has_you = self._first(yous, starts, ends) >= 0
        breaks = np.array(scene.paragraph_starts, int)
        paragraphs = breaks.searchsorted([starts, _shifted(ends, 0) - 1], "right")
        return {
            "tag": self.kinds,
            "tag_word": words[heads[self.tags]] * (self.kinds == TagKind.NOUN),
            "tag_sort": self._sorts_of_tags(),
            "call_word": words[heads[self.calls]] * (self.calls >= 0),
            "verb": np.where(self._verbs < 0, 0, words[self._verbs]),
            "pause": _coarse(self.pauses),
            "lead_in": _coarse(starts - self.paragraph_starts),
            "tail": _coarse(self.paragraph_ends - ends),
            "joins": paragraphs[0] == paragraphs[1],
            "length": _coarse(ends - starts),
            "first": words[np.minimum(starts + 1, ends - 1)],
            "stop": self._stops,
            "has_you": has_you,
            "is_dialogue": self._are_in_dialogue(has_you),
        }

    def _sorts_of_tags(self) -> np.ndarray:
        """Whether the speaker precedes the quote and has a gender, and how its phrase begins."""
        cast, tags = self.scene.cast, self.tags
        firsts = cast.spans[tags, 0]
        start = self.scene.discourse.words.tags[firsts][:, _DETERMINING].sum(1, np.int64)
        sorts = 4 * start * (self.kinds == TagKind.NOUN) + 2 * (cast.genders[tags] > 0)
        return (sorts + (firsts < self._starts)) * (tags >= 0)

    def _are_in_dialogue(self, has_you: np.ndarray) -> np.ndarray:
        """Or else in a report, which quotes its sources one after another."""
        is_retort = self._ends - self._starts <= _LONGEST_RETORT
        appeals = is_retort | has_you | (self.calls >= 0) | is_among(self._stops, APPEALS)
        before, places = np.append(0, appeals.cumsum()), np.arange(len(appeals))
        low = np.maximum(places - _TURNS_NEARBY, 0)
        high = np.minimum(places + _TURNS_NEARBY + 1, len(appeals))
        return (before[high] - before[low]) * _TURNS_PER_APPEAL >= high - low


def is_among_many(mentions: np.ndarray, others: np.ndarray, size: int) -> np.ndarray:
    marks = np.zeros(size + 1, bool)
    marks[others] = True
    return marks[mentions]


def _hearer(scene: Scene, turn: Turn) -> int:
    """In `she said with energy`, only a parser finds one."""
    cast, mention = scene.cast, turn.hearer
    if mention == NOBODY or cast.is_person[mention] or cast.is_name[mention]:
        return mention
    head = scene.mention_heads[mention]
    is_object = scene.discourse.relations[head, 2] == Function.OBJECT
    return mention if is_object or scene.discourse.words.tags[head, _POS] == _PRONOUN else NOBODY


def _speech(scene: Scene) -> tuple[np.ndarray, np.ndarray]:
    """The words of all quotes, and where those of each begin. One more ends the last."""
    starts, ends = scene.quote_rows.T
    places = np.append(0, (ends - starts).cumsum())
    words = np.arange(places[-1]) + (starts - places[:-1]).repeat(ends - starts)
    return scene.discourse.words.spelling[words, _WORD], places


def _shifted(values: np.ndarray, first: int) -> np.ndarray:
    """For each turn, the value of the one before it."""
    return np.append(first, values[:-1])


def _coarse(lengths: np.ndarray) -> np.ndarray:
    return 1 + _LENGTHS.searchsorted(lengths, "right")
