"""Join the I and you of quotes to the clusters of their speakers and hearers."""

from functools import cache

import numpy as np

from spacy_structpred.tasks.coref.mentions.agreement import NUMBER_ATOMS, NUMBERS
from spacy_structpred.tasks.coref.speakers.figures import is_among
from spacy_structpred.tasks.coref.speakers.scene import FIRST_PERSON, QUOTATION_MARKS, Scene
from spacy_structpred.text.gaps import Gap
from spacy_structpred.text.spelling import SPELLING_COLUMNS
from spacy_structpred.text.universal import TAG_COLUMNS

_FORM, _NUMBER = SPELLING_COLUMNS.index("form"), TAG_COLUMNS.index("number")
_PLURAL = NUMBER_ATOMS[NUMBERS.index("Plur")]


def with_voices(scene: Scene, speakers: np.ndarray, hearers: np.ndarray) -> np.ndarray:
    """The cast's clusters, after those that hold only a quote's I or you have joined their owners.

    Clusters are merged whole, and one whose pronouns do not all agree on an owner stays apart.
    """
    cast = scene.cast
    if not (scene.quotes and cast.persons.any()):
        return cast.clusters
    owners: dict[int, list[int]] = {}
    found = _owned_pronouns(scene, speakers, hearers)
    for own, owner in zip(*(cast.clusters[mentions].tolist() for mentions in found)):
        owners.setdefault(own, []).append(owner)
    if not owners:
        return cast.clusters
    sizes = np.bincount(cast.clusters)
    moves = {
        cluster: wanted[0]
        for cluster, wanted in owners.items()
        if wanted.count(wanted[0]) == sizes.item(cluster)
    }
    targets, firsts = np.tile(np.arange(len(cast.clusters), dtype=np.int32), (2, 1))
    for cluster, target in moves.items():
        if target not in moves:
            targets[cluster] = target
            firsts[target] = min(firsts[target], cluster)  # A quote may precede its speaker.
    return firsts[targets[cast.clusters]]


def _owned_pronouns(
    scene: Scene, speakers: np.ndarray, hearers: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The mentions that are one person's I or you, and those of their owners."""
    cast, rows = scene.cast, scene.quote_rows
    starts, _, heads = cast.spans.T
    is_plural = scene.discourse.words.tags[heads, _NUMBER] == _PLURAL
    is_one = cast.is_person | (cast.persons == FIRST_PERSON)
    is_one |= cast.is_name & (cast.may_speak | (cast.persons > 0)) & ~is_plural
    quotes = scene.quotes_around
    is_inside = (quotes >= 0) & (starts >= rows[quotes, 0])
    owners = np.where(cast.persons == FIRST_PERSON, speakers[quotes], hearers[quotes])
    is_owned = is_inside & (cast.persons > 0) & ~is_plural & (owners >= 0) & is_one[owners]

    marks = is_among(scene.discourse.words.spelling[:, _FORM], QUOTATION_MARKS).nonzero()[0]
    has_inner_marks = marks.searchsorted(rows[:, 0] + 1) < marks.searchsorted(rows[:, 1] - 1)
    nested = cache(lambda quote: _nested_words(scene, *scene.quotes[quote]))
    for pronoun in (is_owned & has_inner_marks[quotes]).nonzero()[0].tolist():
        is_owned[pronoun] = heads.item(pronoun) not in nested(quotes.item(pronoun))
    return is_owned.nonzero()[0], owners[is_owned]


def _nested_words(scene: Scene, start: int, end: int) -> range:
    """From the first mark that opens a quote inside this one to the last mark of any kind."""
    forms, gaps = scene.forms, scene.discourse.gaps
    marks = [
        word
        for word in range(start + 1, end - 1)
        if forms[word] in QUOTATION_MARKS and scene.in_one_paragraph(word - 1, word)
    ]
    for word in marks:
        is_apostrophe = gaps is not None and gaps[word] == Gap.NONE and not scene.marks[word - 1]
        if not is_apostrophe:
            return range(word, end if word == marks[-1] else marks[-1])
    return range(0)
