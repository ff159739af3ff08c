"""What the rules add to the links: who speaks, what each cluster is, and what is doubtful."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from spacy_structpred.tasks.coref.facts import Role
from spacy_structpred.tasks.coref.mentions.description import Mentions, Referent
from spacy_structpred.tasks.coref.mentions.discourse import Discourse
from spacy_structpred.tasks.coref.mentions.tree import NameType
from spacy_structpred.tasks.coref.rules import outcome
from spacy_structpred.tasks.coref.rules.rules import Rules
from spacy_structpred.tasks.coref.speakers import released
from spacy_structpred.tasks.coref.speakers.model import Attributor
from spacy_structpred.tasks.coref.speakers.scene import NOBODY, Cast, Scene
from spacy_structpred.tasks.coref.speakers.voices import with_voices

_GENDERS: dict[int, str] = {Referent.MALE: "male", Referent.FEMALE: "female"}
_KINDS_OF_NAMES = {NameType.ORGANIZATION_NAME: "organization", NameType.PLACE_NAME: "place"}
# These have a value for each set of Referents.
_SETS = np.arange(Referent.ANYTHING + 1, dtype=np.uint8)
_AS_PERSON = _SETS & int(Referent.PERSON)
_MAY_SPEAK, _IS_PERSON = _SETS & int(Referent.PERSON | Referent.PEOPLE) != 0, _SETS == _AS_PERSON
_GENDER_OF = _AS_PERSON * np.isin(_AS_PERSON, list(_GENDERS))


@dataclass(frozen=True)
class Reading:
    quotes: np.ndarray
    speakers: np.ndarray  # For each quote, a mention or -1.
    hearers: np.ndarray
    # The next four have a row for each mention.
    clusters: np.ndarray  # The first mention of the cluster. The voices of quotes have joined it.
    certainties: np.ndarray
    referents: np.ndarray
    name_types: np.ndarray
    scene: Scene | None  # What the speakers were chosen from, if there are any.

    @classmethod
    def of(
        cls,
        discourse: Discourse,
        spans: np.ndarray,
        mentions: Mentions,
        clusters: np.ndarray,
        certainties: np.ndarray,
        rules: Rules,
        attributor: Attributor | None,
    ) -> "Reading":
        quotes = np.zeros((0, 2), np.int32) if discourse.quotes is None else discourse.quotes
        speakers = hearers = np.array([NOBODY] * len(quotes), np.int32)
        scene = None
        if len(quotes) and len(spans):
            says = rules.knowledge.have_role(discourse.words.spelling, Role.SAYS)
            scene = attributed = Scene(discourse, _cast(spans, mentions, clusters, rules), says)
            if attributor:
                speakers, hearers, clusters, moved = attributor.attribute(scene)
                certainties[moved] = -np.inf  # The links and the conversation disagree.
            else:
                speakers, hearers = released.attribute(scene)
            if clusters is not scene.cast.clusters:
                attributed = scene.with_cast(replace(scene.cast, clusters=clusters))
            _doubt_those_present(attributed, speakers, hearers, certainties)
            clusters = with_voices(attributed, speakers, hearers)
            hearers = hearers if attributor else np.full_like(hearers, NOBODY)
        referents, name_types = outcome.describe_clusters(mentions, clusters)
        return cls(quotes, speakers, hearers, clusters, certainties, referents, name_types, scene)

    def traits(self, mention: int) -> tuple[str, str]:
        """The kind and the gender of its cluster. Either is empty if it is not known."""
        return _traits(self.referents.item(mention), self.name_types.item(mention))


def _cast(spans: np.ndarray, mentions: Mentions, clusters: np.ndarray, rules: Rules) -> Cast:
    referents, _ = outcome.describe_clusters(mentions, clusters)
    may_speak, is_person = _MAY_SPEAK.take(referents), _IS_PERSON.take(referents)
    is_name, persons = outcome.describe_mentions(mentions)
    genders, is_listed = _GENDER_OF.take(referents), rules.is_listed(mentions)
    return Cast(spans, clusters, may_speak, is_person, is_name, persons, genders, is_listed)


def _doubt_those_present(
    scene: Scene, speakers: np.ndarray, hearers: np.ndarray, certainties: np.ndarray
) -> None:
    """Whoever speaks a quote or hears it is no `he` or `she` in it."""
    clusters, quotes = scene.cast.clusters, scene.quotes_around
    for pronoun in ((quotes >= 0) & (certainties < np.inf)).nonzero()[0].tolist():
        for owner in speakers.item(quotes.item(pronoun)), hearers.item(quotes.item(pronoun)):
            if owner != NOBODY and clusters.item(owner) == clusters.item(pronoun):
                certainties[pronoun] = -np.inf


@cache
def _traits(referents: int, name_type: int) -> tuple[str, str]:
    as_person = referents & Referent.PERSON
    if as_person and (as_person == referents or name_type == NameType.PERSON_NAME):
        return "person", _GENDERS.get(as_person, "")
    if name_type in _KINDS_OF_NAMES:
        return _KINDS_OF_NAMES[NameType(name_type)], ""
    if referents == Referent.PEOPLE:
        return "people", ""
    if name_type == NameType.PERSON_NAME and not as_person:  # Firms are named like people.
        return "organization", ""
    return "thing" if referents and not as_person else "", ""
