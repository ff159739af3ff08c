"""Read and write `doc.ents` as runs of words. `doc.ents` itself makes a Span of each."""

from collections.abc import Sequence

import numpy as np
from spacy.attrs import ENT_IOB, ENT_TYPE

from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.tasks.entities.model import Entity

# spaCy's values of ENT_IOB
_MISSING, _INSIDE, _OUTSIDE, _BEGINS = range(4)


def read_entities(words: DocWords) -> list[Entity]:
    """A token that was `blocked` is an entity with an empty label."""
    places, types = words.doc.to_array([ENT_IOB, ENT_TYPE]).reshape(-1, 2).T
    runs: list[list[int]] = []
    for token in ((places == _BEGINS) | (places == _INSIDE)).nonzero()[0].tolist():
        if places[token] == _INSIDE and runs and runs[-1][1] == token:
            runs[-1][1] += 1
        else:
            runs.append([token, token + 1])
    entities = []
    for first, end in runs:
        start, stop = words.n_words_before[[first, end]].tolist()
        if start < stop:
            entities.append(Entity(start, stop, words.doc.vocab.strings[int(types[first])]))
    return entities


def are_outside(words: DocWords) -> np.ndarray:
    """Whether each word is known to be in no entity."""
    return words.array(ENT_IOB)[:, 0] == _OUTSIDE


def are_missing(words: DocWords) -> np.ndarray:
    return words.array(ENT_IOB)[:, 0] == _MISSING


def add_entities(words: DocWords, entities: Sequence[Entity]) -> None:
    """They must not overlap those of the Doc. All other tokens are then outside."""
    doc = words.doc
    rows = doc.to_array([ENT_IOB, ENT_TYPE]).reshape(-1, 2)
    rows[rows[:, 0] == _MISSING, 0] = _OUTSIDE
    for start, end, label in entities:
        first, last = words.positions[start], words.positions[end - 1]
        rows[first : last + 1] = _INSIDE, doc.vocab.strings.add(label)
        rows[first, 0] = _BEGINS
    doc.from_array([ENT_IOB, ENT_TYPE], rows)


def inner_tokens(words: DocWords) -> np.ndarray:
    """Whether each token continues an entity."""
    return words.doc.to_array(ENT_IOB) == _INSIDE
