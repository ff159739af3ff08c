"""Join the I and you of quotes to the clusters of their speakers and hearers."""

from collections.abc import Iterator

import numpy as np

from spacy_structpred.tasks.coref.mentions.agreement import NUMBER_ATOMS, NUMBERS
from spacy_structpred.tasks.coref.speakers.scene import FIRST_PERSON, QUOTATION_MARKS, Scene
from spacy_structpred.text.gaps import Gap
from spacy_structpred.text.universal import TAG_COLUMNS

_NUMBER = TAG_COLUMNS.index("number")
_PLURAL = NUMBER_ATOMS[NUMBERS.index("Plur")]


def with_voices(scene: Scene, speakers: np.ndarray, hearers: np.ndarray) -> np.ndarray:
    """The cast's clusters, after those that hold only a quote's I or you have joined their owners.

    Clusters are merged whole, and one whose pronouns do not all agree on an owner stays apart.
    """
    cast = scene.cast
    if not (scene.quotes and cast.persons.any()):
        return cast.clusters
    owners: dict[int, list[int]] = {}
    for pronoun, owner in _owned_pronouns(scene, speakers.tolist(), hearers.tolist()):
        owners.setdefault(cast.clusters.item(pronoun), []).append(cast.clusters.item(owner))
    if not owners:
        return cast.clusters
    sizes = np.bincount(cast.clusters)
    moves = {
        cluster: wanted[0]
        for cluster, wanted in owners.items()
        if wanted.count(wanted[0]) == sizes.item(cluster)
    }
    targets = np.arange(len(cast.clusters), dtype=np.int32)
    firsts = targets.copy()
    for cluster, target in moves.items():
        if target not in moves:
            targets[cluster] = target
            firsts[target] = min(firsts[target], cluster)  # A quote may precede its speaker.
    return firsts[targets[cast.clusters]]


def _owned_pronouns(
    scene: Scene, speakers: list[int], hearers: list[int]
) -> Iterator[tuple[int, int]]:
    """Each mention that is one person's I or you, with that of its owner."""
    cast, tags = scene.cast, scene.discourse.words.tags
    pronouns = ((cast.persons > 0) & (scene.quotes_around >= 0)).nonzero()[0]
    rows = zip(pronouns.tolist(), scene.quotes_around[pronouns].tolist())
    nested: dict[int, range] = {}
    for pronoun, quote in rows:
        owners = speakers if cast.persons.item(pronoun) == FIRST_PERSON else hearers
        head, (start, end) = scene.mention_heads[pronoun], scene.quotes[quote]
        is_own = scene.mention_starts[pronoun] >= start and tags.item(head, _NUMBER) != _PLURAL
        if is_own and owners[quote] >= 0 and _is_one_person(scene, owners[quote]):
            if quote not in nested:
                nested[quote] = _nested_words(scene, start, end)
            if head not in nested[quote]:
                yield pronoun, owners[quote]


def _is_one_person(scene: Scene, mention: int) -> bool:
    if scene.cast.is_person.item(mention) or scene.cast.persons.item(mention) == FIRST_PERSON:
        return True
    number = scene.discourse.words.tags.item(scene.mention_heads[mention], _NUMBER)
    return scene.is_name(mention) and scene.may_speak(mention) and number != _PLURAL


def _nested_words(scene: Scene, start: int, end: int) -> range:
    """From the first mark that opens a quote inside this one to the last mark of any kind."""
    forms, gaps = scene.forms, scene.discourse.gaps
    if QUOTATION_MARKS.isdisjoint(forms[start + 1 : end - 1]):
        return range(0)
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
