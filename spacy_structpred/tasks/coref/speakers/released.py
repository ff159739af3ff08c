"""The rules of turn-taking that pipelines saved without an Attributor were released with.

They are kept only so that those pipelines keep their results, and must not change.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from spacy_structpred.tasks.coref.speakers.narration import actor_in
from spacy_structpred.tasks.coref.speakers.scene import APPEALS, NOBODY, SECOND_PERSON, Scene
from spacy_structpred.tasks.coref.speakers.turns import Quote, Turn, conversations

# A rule gives the likely speakers of the turn at a place, the best first.
_Rule = Callable[[int], Iterable[int]]

# In a dialogue, at least one turn in so many retorts, asks, exclaims or addresses somebody.
_TURNS_PER_APPEAL = 3
_TURNS_RECALLED, _WORDS_RECALLED = 3, 150
_LONGEST_RETORT = 6  # With its punctuation.
_SHORT_PAUSE = 30
_NO_TURN = Turn()


def attribute(scene: Scene) -> tuple[np.ndarray, np.ndarray]:
    """For each quote, the mention that speaks it and the one that hears it, or -1."""
    speakers, hearers = np.full((2, len(scene.quotes)), NOBODY, dtype=np.int32)
    for turns in conversations(scene):
        _Conversation(scene, turns).resolve()
        for turn in turns:
            for quote in turn.quotes:
                speaker = turn.speaker if quote.speaker == NOBODY else quote.speaker
                speakers[quote.number] = speaker
                if scene.identity(turn.hearer) != scene.identity(speaker):
                    hearers[quote.number] = turn.hearer
    return speakers, hearers


class _Conversation:
    """In a dialogue, speakers take turns. In a report, a source goes on until another is named."""

    def __init__(self, scene: Scene, turns: list[Turn]) -> None:
        self._scene, self._turns = scene, turns
        self._is_dialogue = len(turns) > 1 and (self._has_exchange() or self._has_appeals())

    def resolve(self) -> None:
        """Fill in the turns, by the surest rules first."""
        untagged = [
            place
            for place, turn in enumerate(self._turns)
            if turn.speaker == NOBODY and not any(quote.is_tagged for quote in turn.quotes)
        ]
        if not self._is_dialogue:
            self._sift(untagged, self._beat, self._lead_in, self._last_speaker)
            return
        self._sift(untagged, self._beat)
        self._sift(untagged, partial(self._alternation, step=-1))
        self._sift(untagged[::-1], partial(self._alternation, step=1))
        self._sift(untagged, self._reply, self._last_but_one, self._lead_in, self._addressed)
        self._sift(untagged[::-1], self._next_but_one)
        self._sift(untagged, self._last_but_one, self._bystanders)
        for place, turn in enumerate(self._turns):
            if turn.hearer == NOBODY:
                turn.hearer = self._partner(place)

    def _has_exchange(self) -> bool:
        speakers = [self._scene.identity(turn.speaker) for turn in self._turns]
        return any(
            NOBODY not in (first, second) and first != second and not turn.pause
            for (first, second), turn in zip(pairwise(speakers), self._turns[1:])
        )

    def _has_appeals(self) -> bool:
        n_appeals = sum(any(map(self._is_appeal, turn.quotes)) for turn in self._turns)
        return n_appeals * _TURNS_PER_APPEAL >= len(self._turns)

    def _is_appeal(self, quote: Quote) -> bool:
        scene = self._scene
        words = range(*scene.quotes[quote.number])
        mentions = scene.mentions_in(words)
        return (
            len(words) <= _LONGEST_RETORT
            or scene.final_stop(quote.number) in APPEALS
            or quote.hearer in mentions
            or SECOND_PERSON in map(scene.cast.persons.item, mentions)
        )

    def _sift(self, places: Sequence[int], *rules: _Rule) -> None:
        identity = self._scene.identity
        for place in places:
            if self._turns[place].speaker == NOBODY:
                ruled_out = set(map(identity, self._others(place)))
                likely = (mention for rule in rules for mention in rule(place))
                possible = (mention for mention in likely if identity(mention) not in ruled_out)
                self._turns[place].speaker = next(possible, NOBODY)

    def _others(self, place: int) -> Iterator[int]:
        """Nobody calls their own name, or answers themselves."""
        yield from (NOBODY, self._turns[place].hearer)
        if self._is_dialogue:
            yield from self._neighbours(place, longest_pause=0)

    def _neighbours(self, place: int, longest_pause: int) -> Iterator[int]:
        for other in (place - 1, place + 1):
            if len(self._at(max(place, other)).pause) <= longest_pause:
                yield self._at(other).speaker

    def _at(self, place: int) -> Turn:
        return self._turns[place] if 0 <= place < len(self._turns) else _NO_TURN

    def _sentences_before(self, place: int) -> list[range]:
        """The nearest first."""
        return self._scene.sentences_in(self._turns[place].pause[-_WORDS_RECALLED:])[::-1]

    def _beat(self, place: int) -> Iterator[int]:
        """Those who act in the turn's paragraph, or just before it if no paragraphs show."""
        scene, quotes = self._scene, self._turns[place].quotes
        before = self._sentences_before(place)
        if scene.paragraph_starts:
            start = scene.quotes[quotes[0].number][0]
            beats = [words for words in before if scene.in_one_paragraph(words.start, start)]
            for quote in quotes:
                after = scene.narration_after(quote.number)[:_WORDS_RECALLED]
                if scene.in_one_paragraph(after.start - 1, after.start):
                    beats += scene.sentences_in(after)[:1]
        else:
            beats = before[:1]
        return (actor_in(scene, words) for words in beats)

    def _lead_in(self, place: int) -> Iterator[int]:
        return (actor_in(self._scene, words) for words in self._sentences_before(place)[:2])

    def _alternation(self, place: int, step: int) -> Iterator[int]:
        """The speaker two turns away, if no narration comes between."""
        middle = place + step
        if not (self._at(middle).pause or self._at(middle + 1).pause):
            yield self._at(middle + step).speaker

    def _last_speaker(self, place: int) -> Iterator[int]:
        yield self._at(place - 1).speaker

    def _last_but_one(self, place: int) -> Iterator[int]:
        yield self._at(place - 2).speaker

    def _next_but_one(self, place: int) -> Iterator[int]:
        yield self._at(place + 2).speaker

    def _addressed(self, place: int) -> Iterator[int]:
        yield self._at(place - 1).hearer

    def _reply(self, place: int) -> Iterator[int]:
        """The one who was addressed, if no narration comes between."""
        if not self._turns[place].pause:
            yield from self._addressed(place)

    def _bystanders(self, place: int) -> Iterator[int]:
        yield self._at(place + 1).hearer
        for other in (place - 3, place + 3, place - 4, place + 4):
            yield self._at(other).speaker
        scene, recent = self._scene, range(place, -1, -1)[:_TURNS_RECALLED]
        sentences = [words for other in recent for words in self._sentences_before(other)]
        yield from (actor_in(scene, words) for words in sentences)
        for words in sentences:
            yield from filter(scene.cast.is_person.item, scene.mentions_in(words))

    def _partner(self, place: int) -> int:
        """The one who speaks before and after, unless those are two."""
        identity, speaker = self._scene.identity, self._turns[place].speaker
        partners = {identity(m): m for m in self._neighbours(place, _SHORT_PAUSE)}
        for other in (NOBODY, identity(speaker)):
            partners.pop(other, None)
        return partners.popitem()[1] if len(partners) == 1 else NOBODY
