"""Who and what is in a text: a record for each cluster."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from spacy.tokens import Doc, Span

from spacy_structpred.doc.clusters import (
    Extent,
    extent_of,
    get_clusters,
    get_extents,
    sorted_mentions,
)
from spacy_structpred.doc.keys import QUOTES
from spacy_structpred.doc.referents.phrases import one_line
from spacy_structpred.doc.referents.profile import Profile, Profiler, commonest_first
from spacy_structpred.doc.referents.voices import quote_around, speakers_of, turn_speaker
from spacy_structpred.doc.span_groups import get_spans
from spacy_structpred.lang.words import plain

_LONGEST_NAME = 100  # In characters, for a cluster that has only clauses to go by.


class Entity(NamedTuple):
    name: str
    other_names: list[str]
    kind: str  # "person", "people", "organization", "place", "thing", or "" if nothing tells
    gender: str  # "male", "female" or ""
    mentions: list[Span]
    quotes: list[Span]  # Those that it speaks.
    is_named: bool  # If not, `name` is a description or a pronoun.


class Referent:
    """An Entity in the making. Its mentions are read only if a question needs them."""

    def __init__(
        self, profiler: Profiler, number: int, extents: set[Extent], quotes: list[Span]
    ) -> None:
        self.number = number  # Of its cluster, from 1. A lone speaker has 0.
        self.extents, self.quotes = sorted_mentions(extents), quotes
        self.noted = profiler.noted_names(self.extents[0])
        self._profiler = profiler
        self._profile: Profile | None = None
        self.name, self.is_named = self._name()

    @property
    def profile(self) -> Profile:
        self._profile = self._profile or self._profiler.profile(self.extents)
        return self._profile

    def entity(self, cluster: Iterable[Span]) -> Entity:
        """The Spans are taken from `cluster`, since they may have a user's labels."""
        kind, gender = self.profile.kind, self.profile.gender
        spans = {extent_of(mention): mention for mention in cluster}
        mentions = [spans[extent] for extent in self.extents]
        quotes = sorted(self.quotes, key=lambda quote: quote.start)
        return Entity(self.name, self.other_names(), kind, gender, mentions, quotes, self.is_named)

    def other_names(self) -> list[str]:
        """Of those that differ only in case, the first."""
        if self.noted:
            names = list(filter(None, [*self.noted.others, self.noted.own_word]))
        else:
            names = commonest_first([name.text for name in self.profile.names])
        different = {self.name.casefold(): self.name}
        for name in names:
            different.setdefault(name.casefold(), name)
        return list(different.values())[1:]

    def is_character(self) -> bool:
        """People and organizations, and whatever else speaks or has a name and may be one."""
        if self.noted:
            return True  # A user who has called it a place gets that row back.
        if self._profiler.knows_characters and self._has_no_name():
            return False
        if self.is_named:
            return self.profile.kind not in ("place", "thing") or bool(self.quotes)
        if not self.profile.phrases:
            # A nameless "I" may be the narrator. A nameless "he" is a link that was missed.
            return len(self.extents) > 1 and self._is_narrator()
        return self.profile.kind in ("person", "people", "organization") or bool(self.quotes)

    def _has_no_name(self) -> bool:
        """Beside the characters that a book is known to have, `I` and `Sir` are strays."""
        word, lang = plain(self.name), self._profiler.lang
        return word in lang.pronoun_forms or word in lang.titles

    def _is_narrator(self) -> bool:
        word = self._profiler.doc[self.extents[0][0]]
        return self._profiler.lang.sense_of(word) == "speaker" and quote_around(word) is None

    def _name(self) -> tuple[str, bool]:
        if self.noted:
            return self.noted.name or self.noted.own_word, bool(self.noted.name)
        phrase = self.profile.phrase
        if phrase and phrase.is_name:
            return phrase.text, True
        if self.profile.senses["speaker"] and (labels := self._own_turns()):
            return commonest_first(labels)[0], True
        if phrase and self._profiler.knows_characters:
            return _usual_description(self.profile), False
        if phrase:
            return phrase.text, False
        main = Span(self._profiler.doc, *self._profiler.reader.main_mention(self.extents))
        return one_line(main.text)[:_LONGEST_NAME], False

    def _own_turns(self) -> list[str]:
        """The label of the turn around each `I` among its mentions."""
        doc, reader, lang = self._profiler.doc, self._profiler.reader, self._profiler.lang
        pronouns = (doc[i] for i, end in self.extents if end == i + 1 and reader.is_pronoun(i))
        selves = (pronoun for pronoun in pronouns if lang.sense_of(pronoun) == "speaker")
        return list(filter(None, map(turn_speaker, selves)))


def _usual_description(profile: Profile) -> str:
    """A narrator's `my aunt` is a name of sorts, although it can replace no pronoun in a quote."""
    texts = [phrase.text for phrase in profile.phrases]
    counts = Counter(map(str.casefold, texts))
    return max(texts, key=lambda text: (counts[text.casefold()], text.islower()))


def referents_in(doc: Doc, hearers: Collection[Extent] | None = None) -> list[Referent]:
    """The largest first, and equals in text order. After the clusters come those who speak a quote
    and are mentioned nowhere else. With `hearers`, only those that speak or have such a mention.
    """
    profiler, quotes, referents = Profiler(doc), _quotes_by_speaker(doc), []
    for number, cluster in enumerate(get_extents(doc), start=1):
        mentions = {extent for extent in cluster if extent[0] < extent[1]}
        speakers = sorted_mentions(filter(quotes.__contains__, mentions)) if quotes else ()
        if speakers or (mentions if hearers is None else any(map(hearers.__contains__, mentions))):
            spoken = [quote for speaker in speakers for quote in quotes.pop(speaker)]
            referents.append(Referent(profiler, number, mentions, spoken))
    referents.sort(key=lambda referent: (-len(referent.extents), referent.extents[0][0]))
    attributed = {quote.start for referent in referents for quote in referent.quotes}
    return referents + [
        Referent(profiler, 0, {speaker}, spoken)
        for speaker, spoken in quotes.items()
        if spoken[0].start not in attributed
    ]


def _quotes_by_speaker(doc: Doc) -> dict[Extent, list[Span]]:
    quotes: Sequence[Span] = list(get_spans(doc, QUOTES))
    found: dict[Extent, list[Span]] = {}
    for quote, speaker in zip(quotes, speakers_of(doc, quotes)):
        if speaker:
            found.setdefault(extent_of(speaker), []).append(quote)
    return found


def entities_in(doc: Doc) -> list[Entity]:
    """One for each cluster, the largest first, and equals in text order."""
    clusters = get_clusters(doc)
    return [each.entity(clusters[each.number - 1]) for each in referents_in(doc) if each.number]


class Character(NamedTuple):
    name: str
    other_names: list[str]
    kind: str
    gender: str
    n_mentions: int
    n_quotes: int


def characters_in(doc: Doc) -> list[Character]:
    """A mention that has strayed from a known character does not make a second row with its name.
    In a cast, that row would take the name away.
    """
    referents = [referent for referent in referents_in(doc) if referent.is_character()]
    known = [referent for referent in referents if referent.noted]
    taken = {name.casefold() for each in known for name in (each.name, *each.other_names())}
    return [
        _character(referent, () if referent.noted else taken)
        for referent in referents
        if referent.noted or referent.name.casefold() not in taken
    ]


def _character(referent: Referent, taken_names: Collection[str]) -> Character:
    others = [name for name in referent.other_names() if name.casefold() not in taken_names]
    profile, counts = referent.profile, (len(referent.extents), len(referent.quotes))
    return Character(referent.name, others, profile.kind, profile.gender, *counts)
