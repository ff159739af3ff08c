"""What kind of name the context model takes each word to be a part of."""

from functools import cache

import numpy as np

from spacy_structpred.context.hints import LOGIT
from spacy_structpred.context.model import ContextModel
from spacy_structpred.tasks.coref.tree import NameType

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


def name_types(context: ContextModel, hints: np.ndarray) -> np.ndarray | None:
    if len(context.labels.entities) < 2:
        return None
    guesses = hints["entity"]
    types = _types_of(tuple(context.labels.entities))[guesses["best"]]
    return types | (guesses["lead"] >= _SURE_LEAD) * np.uint8(NameType.IS_SURE)


@cache
def _types_of(labels: tuple[str, ...]) -> np.ndarray:
    names = (label.partition("-")[2] for label in labels)
    return np.array([_TYPES.get(name, NameType.OTHER_NAME) for name in names], np.uint8)
