"""Group quotes into turns, and turns into conversations."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy_structpred.tasks.coref.speakers.narration import tag_after, tag_before
from spacy_structpred.tasks.coref.speakers.scene import (
    COMMAS,
    NOBODY,
    QUESTION_MARKS,
    Scene,
    labels_of,
)

# After this many words of narration, a quote answers nothing.
_LONGEST_PAUSE = 100
LISTED = labels_of("conj appos")


class Quote(NamedTuple):
    """What a quote and its own sentence tell."""

    number: int
    pause: range  # The narration since the last quote, without the tag of that one.
    resumes: bool  # Whether only a tag, and no full stop, parts it from the last quote.
    is_tagged: bool  # If so, and its speaker is NOBODY, the speaker is no mention.
    speaker: int
    hearer: int
    verb: int  # That of its tag, or -1.


@dataclass(slots=True)
class Turn:
    """What one speaker says before another does."""

    pause: range = range(0)  # That of its first quote.
    quotes: list[Quote] = field(default_factory=list)
    speaker: int = NOBODY
    hearer: int = NOBODY

    def add(self, quote: Quote) -> None:
        self.quotes.append(quote)
        if self.speaker == NOBODY:
            self.speaker = quote.speaker
        if self.hearer == NOBODY:
            self.hearer = quote.hearer


def conversations(scene: Scene) -> Iterator[list[Turn]]:
    quotes = list(_read_quotes(scene))
    turns: list[Turn] = []
    for quote, following in zip(quotes, [*quotes[1:], None]):
        if turns and len(quote.pause) > _LONGEST_PAUSE:
            yield turns
            turns = []
        if not (turns and _belongs_to(scene, turns[-1], quote, following)):
            turns.append(Turn(quote.pause))
        turns[-1].add(quote)
    yield turns


def _read_quotes(scene: Scene) -> Iterator[Quote]:
    last_tag = None
    for number, (start, _) in enumerate(scene.quotes):
        before, after = tag_before(scene, number), tag_after(scene, number)
        pause = range(last_tag.words.stop, start) if last_tag else scene.narration_before(number)
        resumes = bool(before and last_tag and not pause)
        tags = [tag for tag in (after, None if resumes else before) if tag]
        if len(tags) > 1:
            tags.sort(key=lambda tag: (tag.speaker == NOBODY, not tag.has_verb))
        speaker, hearer = (tags[0].speaker, tags[0].hearer) if tags else (NOBODY, NOBODY)
        if hearer == NOBODY:
            hearer = vocative(scene, number)
        verb = NOBODY
        for tag in reversed(tags):
            verb = verb if tag.verb is None else tag.verb
        yield Quote(number, pause, resumes, verb != NOBODY, speaker, hearer, verb)
        last_tag = after


def vocative(scene: Scene, quote: int) -> int:
    """A name that commas set off from the rest: `Come, Ann, sit down.`"""
    start, end = scene.quotes[quote]
    for mention in scene.names_in(range(start + 1, end - 1)):
        before, after = scene.mention_starts[mention] - 1, scene.mention_ends[mention]
        if (
            after < end
            and scene.marks[before]
            and scene.marks[after]
            and (scene.forms[before] in COMMAS or scene.forms[after] in COMMAS)
            and scene.labels[scene.mention_heads[mention]] not in LISTED
            and scene.may_speak(mention)
        ):
            return mention
    return NOBODY


def _belongs_to(scene: Scene, turn: Turn, quote: Quote, following: Quote | None) -> bool:
    between, speaker = scene.narration_before(quote.number), scene.identity(turn.speaker)
    if not between:
        return False
    if quote.resumes and quote.speaker == NOBODY:
        return True
    if not scene.in_one_paragraph(between.start - 1, between.stop):
        return False
    if NOBODY not in (speaker, quote.speaker):
        # A paragraph rarely has two speakers, and a pronoun may be in the wrong cluster.
        may_differ = scene.is_name(turn.speaker) and scene.is_name(quote.speaker)
        is_same = scene.identity(quote.speaker) == speaker
        return is_same or (bool(scene.paragraph_starts) and not may_differ)
    if speaker != NOBODY and scene.identity(quote.hearer) == speaker:
        return False
    if scene.paragraph_starts:
        return True
    # Without paragraphs, speech goes on after its tag unless there is a sign of an answer.
    if quote.pause or quote.is_tagged or scene.final_stop(quote.number - 1) in QUESTION_MARKS:
        return False
    if following is None or scene.narration_before(following.number):
        return True
    return scene.identity(following.speaker) != speaker
