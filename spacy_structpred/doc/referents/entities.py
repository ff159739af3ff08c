"""Who and what is in a text: a record for each cluster."""

from collections import Counter
from itertools import compress
from typing import NamedTuple

from spacy.tokens import Doc, Span

from spacy_structpred.doc.clusters import Extent, get_clusters, position_of
from spacy_structpred.doc.keys import QUOTES
from spacy_structpred.doc.offset_rows import NAMES
from spacy_structpred.doc.referents.noted_names import NotedNames
from spacy_structpred.doc.referents.phrases import is_pronoun, main_mention, one_line, phrase_of
from spacy_structpred.doc.referents.profile import Profile, profile_of, sense_of
from spacy_structpred.doc.referents.voices import quote_around, speaker_of, turn_speaker
from spacy_structpred.doc.span_groups import get_spans
from spacy_structpred.lang import Lang, language_of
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


def entities_in(doc: Doc, only_speakers: bool = False) -> list[Entity]:
    """The largest first, and equals in text order."""
    quotes = _quotes_by_speaker(doc)
    entities = []
    for cluster in get_clusters(doc):
        by_extent = {(mention.start, mention.end): mention for mention in cluster if len(mention)}
        extents = sorted(by_extent, key=position_of)
        spoken = [quote for extent in extents for quote in quotes.pop(extent, ())]
        if spoken or (extents and not only_speakers):
            entities.append(_entity([by_extent[extent] for extent in extents], spoken))
    return sorted(entities, key=lambda entity: (-len(entity.mentions), entity.mentions[0].start))


def with_lone_speakers(doc: Doc, only_speakers: bool = False) -> list[Entity]:
    """After the clusters come those who speak a quote and are mentioned nowhere else."""
    entities = entities_in(doc, only_speakers)
    attributed = {quote.start for entity in entities for quote in entity.quotes}
    return entities + [
        _entity([doc[start:end]], quotes)
        for (start, end), quotes in _quotes_by_speaker(doc).items()
        if quotes[0].start not in attributed
    ]


def speaker_names(doc: Doc) -> dict[int, str]:
    """By the first token of each quote whose speaker is known."""
    entities = with_lone_speakers(doc, only_speakers=True) if get_spans(doc, QUOTES) else []
    return {quote.start: entity.name for entity in entities for quote in entity.quotes}


def characters_in(doc: Doc) -> list[Entity]:
    """A mention that has strayed from a known character does not make a second row with its name.
    In a cast, that row would take the name away.
    """
    characters = list(filter(is_character, with_lone_speakers(doc)))
    are_known = [NotedNames.of(entity.mentions[0]) is not None for entity in characters]
    taken = {
        name.casefold()
        for entity in compress(characters, are_known)
        for name in (entity.name, *entity.other_names)
    }
    return [
        entity if is_known else _without_names(entity, taken)
        for entity, is_known in zip(characters, are_known)
        if is_known or entity.name.casefold() not in taken
    ]


def _without_names(entity: Entity, names: set[str]) -> Entity:
    others = [name for name in entity.other_names if name.casefold() not in names]
    return entity._replace(other_names=others)


def is_character(entity: Entity) -> bool:
    """People and organizations, and whatever else speaks or has a name and may be one."""
    first = entity.mentions[0]
    if NotedNames.of(first):
        return True  # A user who has called it a place gets that row back.
    if NAMES.get(first.doc) and _is_no_name(entity.name, language_of(first)):
        return False
    if entity.is_named:
        return entity.kind not in ("place", "thing") or bool(entity.quotes)
    if not any(map(phrase_of, entity.mentions)):
        # A nameless "I" may be the narrator. A nameless "he" is a link that was missed.
        return len(entity.mentions) > 1 and _is_narrator(entity.mentions[0])
    return entity.kind in ("person", "people", "organization") or bool(entity.quotes)


def _is_no_name(name: str, lang: Lang) -> bool:
    """Beside the characters that a book is known to have, `I` and `Sir` are strays."""
    return plain(name) in lang.pronoun_forms or plain(name) in lang.titles


def _is_narrator(pronoun: Span) -> bool:
    return sense_of(pronoun[0]) == "speaker" and quote_around(pronoun[0]) is None


def _quotes_by_speaker(doc: Doc) -> dict[Extent, list[Span]]:
    quotes: dict[Extent, list[Span]] = {}
    for quote in get_spans(doc, QUOTES):
        if speaker := speaker_of(quote):
            quotes.setdefault((speaker.start, speaker.end), []).append(quote)
    return quotes


def _entity(mentions: list[Span], quotes: list[Span]) -> Entity:
    profile = profile_of(mentions)
    name, is_named = _name(mentions, profile)
    kind, gender = profile.traits(mentions[0].doc)
    noted = profile.noted
    names = list(filter(None, [*noted.others, noted.own_word])) if noted else profile.names
    others = {other.casefold(): other for other in reversed(names)}
    others.pop(name.casefold(), None)
    other_names = [other for other in dict.fromkeys(names) if others.get(other.casefold()) == other]
    quotes = sorted(quotes, key=lambda quote: quote.start)
    return Entity(name, other_names, kind, gender, mentions, quotes, is_named)


def _usual_description(profile: Profile) -> str:
    """A narrator's `my aunt` is a name of sorts, although it can replace no pronoun in a quote."""
    counts = Counter(phrase.text.casefold() for phrase in profile.phrases)
    ranked = sorted(profile.phrases, key=lambda phrase: not phrase.text.islower())
    return max(ranked, key=lambda phrase: counts[phrase.text.casefold()]).text


def _name(mentions: list[Span], profile: Profile) -> tuple[str, bool]:
    if noted := profile.noted:
        return noted.name or noted.own_word, bool(noted.name)
    if profile.phrase and profile.phrase.is_name:
        return profile.phrase.text, True
    selves = (m[0] for m in mentions if is_pronoun(m) and sense_of(m[0]) == "speaker")
    for label, _ in Counter(filter(None, map(turn_speaker, selves))).most_common(1):
        return label, True
    if profile.phrase and NAMES.get(mentions[0].doc):
        return _usual_description(profile), False
    if profile.phrase:
        return profile.phrase.text, False
    return one_line(main_mention(mentions).text)[:_LONGEST_NAME], False
