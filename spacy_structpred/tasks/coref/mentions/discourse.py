"""What coreference knows of a document: arrays with a row for each word."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from spacy_structpred.context.hints import LOGIT
from spacy_structpred.context.model import ContextModel
from spacy_structpred.tasks.coref.mentions.tree import NameType
from spacy_structpred.text.tags import atom_value
from spacy_structpred.text.words import Words, rows_of

# The labels of OntoNotes, and those that spaCy's pipelines have in other languages.
_TYPES = {
    label: name_type
    for name_type, labels in {
        NameType.NO_NAME: ("",),
        NameType.PERSON_NAME: ("PERSON", "PER"),
        NameType.ORGANIZATION_NAME: ("ORG", "GPE_ORG"),
        NameType.PLACE_NAME: ("GPE", "LOC", "FAC", "GPE_LOC"),
        NameType.PEOPLE_NAME: ("NORP",),
        NameType.TIME_NAME: ("DATE", "TIME"),
    }.items()
    for label in labels
}
_SURE_LEAD = 2 * LOGIT


@dataclass(frozen=True)
class Discourse:
    words: Words
    heads: np.ndarray  # A root is its own head.
    relations: np.ndarray  # Rows of `tree.describe_relation`
    starts: np.ndarray
    # The next three are atoms, and 0 where there is none.
    speakers: np.ndarray
    entity_types: np.ndarray
    genre: int = 0
    gaps: np.ndarray | None = None  # The Gap before each word.
    quotes: np.ndarray | None = None  # A row of start and end for each piece of direct speech.
    name_types: np.ndarray | None = None  # The NameType of each word.
    stems: np.ndarray | None = None  # Rows of `find_stems`.

    def __len__(self) -> int:
        return len(self.words)

    def part(self, text: slice) -> "Discourse":
        """That of one of several texts, which no arc and no quote may leave."""
        if text.stop - text.start == len(self):
            return self
        quotes, shift = self.quotes, np.int32(text.start)
        if quotes is not None and len(quotes):
            quotes = quotes[slice(*quotes[:, 0].searchsorted((text.start, text.stop)))] - shift
        return Discourse(
            self.words[text],
            self.heads[text] - shift,
            self.relations[text],
            self.starts[text],
            self.speakers[text],
            self.entity_types[text],
            self.genre,
            rows_of(self.gaps, text),
            quotes,
            rows_of(self.name_types, text),
            rows_of(self.stems, text),
        )


@dataclass(frozen=True)
class NameGuesses:
    """What kind of name the context model takes each word to be a part of."""

    labels: tuple[str, ...]
    guesses: np.ndarray  # For each word, the `entity` of its hint.

    @classmethod
    def of(cls, context: ContextModel | None, hints: np.ndarray | None) -> "NameGuesses | None":
        if not context or hints is None or len(context.labels.entities) < 2:
            return None
        return cls(tuple(context.labels.entities), hints["entity"].copy())

    def added_to(self, discourse: Discourse, texts: Sequence[slice] = (slice(None),)) -> Discourse:
        """The guesses also stand in for entities, in those of its texts that have none."""
        types, atoms = _tables(self.labels)
        best = self.guesses["best"]
        is_sure = (self.guesses["lead"] >= _SURE_LEAD) * np.uint8(int(NameType.IS_SURE))
        entity_types, own = atoms.take(best), discourse.entity_types
        for text in texts if np.count_nonzero(own) else ():
            if np.count_nonzero(own[text]):
                entity_types[text] = own[text]
        return replace(discourse, name_types=types.take(best) | is_sure, entity_types=entity_types)


@cache
def _tables(labels: tuple[str, ...]) -> tuple[np.ndarray, np.ndarray]:
    """For each label its NameType, and the atom that an entity with that label has."""
    names = [label.partition("-")[2] for label in labels]
    types = [_TYPES.get(name, NameType.OTHER_NAME) for name in names]
    return np.array(types, np.uint8), np.array(list(map(atom_value, names)), np.uint32)
