"""What the rules add to the links: who speaks, what each cluster is, and what is doubtful."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from spacy_structpred.tasks.coref.facts import Role
from spacy_structpred.tasks.coref.links.task import CorefTask
from spacy_structpred.tasks.coref.mentions.description import Mentions, Referent
from spacy_structpred.tasks.coref.mentions.discourse import Discourse
from spacy_structpred.tasks.coref.mentions.tree import NameType
from spacy_structpred.tasks.coref.rules import outcome
from spacy_structpred.tasks.coref.rules.rules import Rules
from spacy_structpred.tasks.coref.speakers.scene import NOBODY, Cast, Scene
from spacy_structpred.tasks.coref.speakers.turn_taking import attribute
from spacy_structpred.tasks.coref.speakers.voices import with_voices

_GENDERS: dict[int, str] = {Referent.MALE: "male", Referent.FEMALE: "female"}
_KINDS_OF_NAMES = {NameType.ORGANIZATION_NAME: "organization", NameType.PLACE_NAME: "place"}
_MAY_SPEAK, _NO_PERSON = int(Referent.PERSON | Referent.PEOPLE), Referent.ANYTHING - Referent.PERSON


@dataclass(frozen=True)
class Reading:
    """The last five have a row for each mention."""

    quotes: np.ndarray
    speakers: np.ndarray  # For each quote, a mention or -1.
    clusters: np.ndarray  # The first mention of the cluster. The voices of quotes have joined it.
    certainties: np.ndarray
    referents: np.ndarray
    name_types: np.ndarray
    characters: np.ndarray  # Whose name it is, or 0.

    @classmethod
    def of(
        cls,
        discourse: Discourse,
        spans: np.ndarray,
        mentions: Mentions,
        task: CorefTask,
        rules: Rules,
        attributor: None,
    ) -> "Reading":
        quotes = np.zeros((0, 2), np.int32) if discourse.quotes is None else discourse.quotes
        clusters, speakers = task.clusters(), np.full(len(quotes), NOBODY, np.int32)
        certainties = outcome.certainties(mentions, task.antecedents, clusters, task.leads)
        if len(quotes) and len(spans):
            says = rules.knowledge.have_role(discourse.words.spelling, Role.SAYS)
            cast = _cast(spans, mentions, clusters)
            scene = Scene(discourse, cast, says)
            speakers, hearers = attribute(scene)
            clusters = with_voices(scene, speakers, hearers)
            # Whoever speaks a quote or hears it is no `he` or `she` in it.
            is_present = _in_quote_of(cast, quotes, speakers) | _in_quote_of(cast, quotes, hearers)
            certainties[is_present & (certainties < np.inf)] = -np.inf
        referents, name_types = outcome.describe_clusters(mentions, clusters)
        characters = outcome.characters_of(mentions)
        return cls(quotes, speakers, clusters, certainties, referents, name_types, characters)

    def traits(self, mention: int) -> tuple[str, str]:
        """The kind and the gender of its cluster. Either is empty if it is not known."""
        return _traits(self.referents.item(mention), self.name_types.item(mention))


def _cast(spans: np.ndarray, mentions: Mentions, clusters: np.ndarray) -> Cast:
    referents, _ = outcome.describe_clusters(mentions, clusters)
    may_speak, is_person = referents & _MAY_SPEAK != 0, referents & _NO_PERSON == 0
    return Cast(spans, clusters, may_speak, is_person, *outcome.describe_mentions(mentions))


def _in_quote_of(cast: Cast, quotes: np.ndarray, owners: np.ndarray) -> np.ndarray:
    """Whether each mention is inside a quote, and in the cluster of that quote's owner."""
    heads = cast.spans[:, 2]
    numbers = quotes[:, 0].searchsorted(heads, "right") - 1
    is_inside = (numbers >= 0) & (heads < quotes[numbers, 1]) & (owners[numbers] >= 0)
    return is_inside & (cast.clusters == cast.clusters[owners[numbers]])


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
