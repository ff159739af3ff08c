"""Join a description that keeps speaking, such as `the matron`, to the character that it is.

Others answer it by her name, and her name is in the tag when its turn comes round again. But she
never answers it, and it never calls her.
"""

from collections import Counter
from dataclasses import replace

import numpy as np

from spacy_structpred.tasks.coref.speakers.figures import is_named, renumbered
from spacy_structpred.tasks.coref.speakers.layout import SHORT_PAUSE, Layout
from spacy_structpred.tasks.coref.speakers.options import Form
from spacy_structpred.tasks.coref.speakers.scene import NOBODY, Scene
from spacy_structpred.text.universal import TAG_COLUMNS, UNIVERSAL_TAGS

_POS, _NOUN = TAG_COLUMNS.index("pos"), UNIVERSAL_TAGS.index("NOUN")
_FEWEST_SIGNS, _WEIGHT_OF_DOUBT, _LEAD = 3, 3, 2
# In another part of the book it may be somebody else, unless nearly all of it is near her name.
_REACH, _NEARLY_ALL = 2000, 0.7


def with_aliases(scene: Scene, layout: Layout) -> Scene:
    cast, forms, tags = scene.cast, layout.forms_of_mentions, layout.tags
    if len(tags) < _FEWEST_SIGNS:
        return scene
    is_noun = scene.discourse.words.tags[cast.spans[tags, 2], _POS] == _NOUN
    described = ((tags >= 0) & is_noun & (forms[tags] == int(Form.NOUN))).nonzero()[0]
    if len(described) < _FEWEST_SIGNS:
        return scene
    described = described[~is_named(scene, forms)[cast.clusters[tags[described]]]]
    models = np.arange(len(forms))  # For each mention, one whose cluster it is to be in.
    order = cast.clusters.argsort(kind="stable")
    bounds = cast.clusters[order].searchsorted(np.arange(len(forms) + 1))
    for alias, character in _Signs(scene, layout, described).aliases().items():
        own, others = (order[bounds[each] : bounds[each + 1]] for each in (alias, character))
        own, names = own[forms[own] != Form.NAME], others[forms[others] == Form.NAME]
        places, words = cast.spans[names, 0], cast.spans[own, 0]
        is_near = places.searchsorted(words - _REACH) < places.searchsorted(words + _REACH)
        models[own if is_near.mean() >= _NEARLY_ALL else own[is_near]] = character
    return scene.with_cast(
        replace(
            cast,
            clusters=renumbered(cast.clusters[models]),
            is_person=cast.is_person | cast.is_person[models],
            genders=np.maximum(cast.genders, cast.genders[models]),
        )
    )


class _Signs:
    """For each pair of a description's cluster and a name's, what speaks for and against them."""

    def __init__(self, scene: Scene, layout: Layout, described: np.ndarray) -> None:
        self._cast, self._forms = scene.cast, layout.forms_of_mentions
        self._own, self._turns = scene.cast.clusters[layout.tags[described]], described
        # For each turn, the run of turns without a long pause that it is in.
        self._runs = (layout.pauses > SHORT_PAUSE).cumsum()
        self._layout = layout
        is_character = (self._forms == Form.NAME) & (scene.quotes_around < 0)
        self._is_narrated = np.zeros(len(self._forms), bool)
        self._is_narrated[scene.cast.clusters[is_character]] = True
        self._is_narrated[scene.cast.clusters[is_character & (scene.cast.persons > 0)]] = False

    def aliases(self) -> dict[int, int]:
        tags, calls, genders = self._layout.tags, self._layout.calls, self._cast.genders
        signs = self._count(calls, -1, 1) + self._count(tags, -2, 2)
        doubts = self._count(tags, -1, 1) + self._count(calls, 0)
        leads: dict[int, Counter[int]] = {}
        for (alias, name), count in signs.items():
            is_alike = genders[alias] == genders[name] or not (genders[alias] and genders[name])
            if is_alike and count >= _WEIGHT_OF_DOUBT * doubts[alias, name]:
                leads.setdefault(alias, Counter())[name] = count - doubts[alias, name]
        found = {}
        for alias, counts in leads.items():
            (name, best), (_, second) = [*counts.most_common(2), (NOBODY, 0)][:2]
            if best >= max(_FEWEST_SIGNS, _LEAD * second):
                found[alias] = name
        return found

    def _count(self, mentions: np.ndarray, *steps: int) -> Counter[tuple[int, int]]:
        """The names among these mentions of the turns that are so many steps away."""
        pairs: Counter[tuple[int, int]] = Counter()
        for step in steps:
            others = (self._turns + step).clip(0, len(mentions) - 1)
            found = mentions[others]
            clusters = self._cast.clusters[found]
            is_near = (others == self._turns + step) & (
                self._runs[others] == self._runs[self._turns]
            )
            is_name = (found >= 0) & (self._forms[found] == Form.NAME) & self._is_narrated[clusters]
            counts = is_near & is_name & (clusters != self._own)
            pairs.update(zip(self._own[counts].tolist(), clusters[counts].tolist()))
        return pairs
