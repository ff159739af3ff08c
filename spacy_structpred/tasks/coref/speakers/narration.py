"""What the narration beside a quote says of its speaker.

A tag names the speaker outright: `"Go," said Ann.` A beat only shows who acts: `Ann rose. "Go."`
"""

from typing import NamedTuple

from spacy_structpred.tasks.coref.speakers.scene import (
    COMMAS,
    FULL_STOPS,
    NOBODY,
    Scene,
    forms_of,
    labels_of,
)

# The labels of Universal Dependencies, and those of spaCy's English and German pipelines.
_ACTIVE_SUBJECTS = labels_of("nsubj nsubj:outer sb")
_SUBJECTS = _ACTIVE_SUBJECTS | labels_of("nsubj:pass nsubjpass")
POSSESSORS = labels_of("nmod:poss det:poss poss")
REPORTED = labels_of("ccomp parataxis oc")
_HEARD = labels_of("xcomp ccomp")
_ADDRESSED = labels_of("obj iobj dobj dative da obl")

_LEADING_IN = COMMAS | forms_of(": ： ; - -- ---")
_LONGEST_TAG = 80
_WORDS_TO_VERB = 8  # `the old man by the door said`
_WORDS_TO_SPEAKER = 3  # `put in Ann`, `was her reply`
_DEEPEST_CLAUSE = 8


class Tag(NamedTuple):
    words: range
    speaker: int
    hearer: int
    verb: int | None  # The one that reports the quote.

    @property
    def has_verb(self) -> bool:
        return self.verb is not None


def tag_after(scene: Scene, quote: int) -> Tag | None:
    narration = scene.narration_after(quote)
    if not narration or not scene.in_one_paragraph(narration.start - 1, narration.start):
        return None
    stop, first = scene.final_stop(quote), narration.start
    runs_on = stop in COMMAS or scene.forms[first] in COMMAS or scene.is_lower_case(first)
    if scene.forms[first] in FULL_STOPS or (stop in FULL_STOPS and not runs_on):
        return None
    words = scene.sentences_in(narration[:_LONGEST_TAG])[0]
    if scene.is_conjunction(first + 1 if scene.marks[first] and len(words) > 1 else first):
        return None
    verb = _reporting_verb(scene, quote, words[:_WORDS_TO_VERB])
    introduces_next = words == narration and _leads_in(scene, words)
    if not runs_on and (verb is None or introduces_next):
        return None
    mentions = scene.mentions_in(words)
    speaker = NOBODY if verb is None else _speaker_of(scene, verb, mentions)
    if speaker == NOBODY and runs_on:
        reach = (first if verb is None else verb) + _WORDS_TO_SPEAKER
        near = (mention for mention in mentions if scene.mention_starts[mention] < reach)
        speaker = next(filter(scene.may_speak, near), NOBODY)
    return Tag(words, speaker, _hearer_of(scene, verb, speaker, mentions), verb)


def tag_before(scene: Scene, quote: int) -> Tag | None:
    narration = scene.narration_before(quote)
    if not narration or not _leads_in(scene, narration):
        return None
    last = narration[-1]
    is_heading = not (scene.marks[last] or scene.in_one_paragraph(last, last + 1))
    if is_heading:
        return None
    words = scene.sentences_in(narration[-_LONGEST_TAG:])[-1]
    mentions = scene.mentions_in(words)
    verb = _reporting_verb(scene, quote, words[::-1])
    speaker = actor_in(scene, words) if verb is None else _speaker_of(scene, verb, mentions)
    return Tag(words, speaker, _hearer_of(scene, verb, speaker, mentions), verb)


def actor_in(scene: Scene, sentence: range) -> int:
    """The highest subject that may speak, or else its owner: `Her eyes shone.`"""
    actors = []
    for mention in filter(scene.may_speak, scene.mentions_in(sentence)):
        head = scene.mention_heads[mention]
        is_owner = scene.labels[head] in POSSESSORS
        subject = scene.heads[head] if is_owner else head
        if scene.labels[subject] in _SUBJECTS:
            actors.append((len(_path_up(scene, subject)), is_owner, mention))
    return min(actors)[-1] if actors else NOBODY


def _leads_in(scene: Scene, words: range) -> bool:
    return scene.forms[words[-1]] in _LEADING_IN or not scene.marks[words[-1]]


def _reporting_verb(scene: Scene, quote: int, words: range) -> int | None:
    """The first verb of speech, or else the first word that the parser joined to the quote."""
    verb = next(filter(scene.says.item, words), None)
    if verb is not None:
        return verb
    heads, labels, quoted = scene.heads, scene.labels, range(*scene.quotes[quote])
    governors = {heads[word] for word in quoted if labels[word] in REPORTED}
    inserted = {word for word in words if labels[word] in REPORTED and heads[word] in quoted}
    return next((word for word in words if word in governors or word in inserted), None)


def _speaker_of(scene: Scene, verb: int, mentions: list[int]) -> int:
    """`mentions` are those of the verb's sentence."""
    # Parsers take the speaker of `said Ann` for an object, if not for something stranger.
    if mentions and scene.mention_starts[mentions[0]] == verb + 1:
        return mentions[0]
    doers: dict[int, int] = {}
    for mention in mentions:
        head = scene.mention_heads[mention]
        doers.setdefault(head, mention)  # `a man who said`
        if scene.labels[head] in _ACTIVE_SUBJECTS:
            doers[scene.heads[head]] = mention
        elif scene.mention_ends[mention] == verb and scene.labels[verb] in _HEARD:
            doers.setdefault(verb, mention)  # `heard Ann say`
    # The subject of a verb of speech speaks, even if it is a report or a fox.
    if scene.says[verb] and verb in doers:
        return doers[verb]
    above = (doers[word] for word in _path_up(scene, verb) if word in doers)
    return next(filter(scene.may_speak, above), NOBODY)


def _hearer_of(scene: Scene, verb: int | None, speaker: int, mentions: list[int]) -> int:
    for mention in mentions:
        head = scene.mention_heads[mention]
        is_addressed = scene.heads[head] == verb and scene.labels[head] in _ADDRESSED
        if is_addressed and mention > speaker and scene.may_speak(mention):
            return mention if scene.identity(mention) != scene.identity(speaker) else NOBODY
    return NOBODY


def _path_up(scene: Scene, word: int) -> list[int]:
    path = [word]
    while len(path) < _DEEPEST_CLAUSE and 0 <= scene.heads[word] != word:
        path.append(word := scene.heads[word])
    return path
