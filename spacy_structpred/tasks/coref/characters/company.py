"""Where two names stand in a text tells whether they may be one person's.

Two people who share scenes soon share a sentence. Two names of one person hardly ever do.
"""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np

from spacy_structpred.tasks.coref.characters.name_forms import NameForm

_NEAR, _SCENE = 6, 12  # In sentences.
_FEWEST_MEETINGS = 3
# Of their meetings, the share in one sentence: at most this for one person, at least that for two.
_SHARE_OF_ONE, _SHARE_OF_TWO = 1 / 18, 1 / 7
_SHARE_IN_SCENES, _SHARE_IN_TURNS = 0.4, 0.75


class Company(NamedTuple):
    """Counts of the uses of the rarer name. For the last two, both are in quotes or neither is."""

    n_uses: int
    n_in_scene: int
    n_near: int
    n_together: int

    @classmethod
    def of(cls, one: Iterable[NameForm], other: Iterable[NameForm]) -> "Company":
        rare, common = sorted([_sentences(one), _sentences(other)], key=len)
        if not len(rare):
            return cls(0, 0, 0, 0)
        distances = [_distances(rare, common[common % 2 == voice]) for voice in (0, 1)]
        in_own_voice = np.choose(rare % 2, distances)
        return cls(
            len(rare),
            int((np.minimum(*distances) <= _SCENE).sum()),
            int((in_own_voice <= _NEAR).sum()),
            int((in_own_voice == 0).sum()),
        )

    @property
    def shares_scenes(self) -> bool:
        return self.n_in_scene >= max(1, _SHARE_IN_SCENES * self.n_uses)

    @property
    def alternates(self) -> bool:
        return self.n_near >= _SHARE_IN_TURNS * self.n_uses

    @property
    def allows_one(self) -> bool:
        return self.shares_scenes and self.n_together <= _SHARE_OF_ONE * self.n_near

    @property
    def shows_one(self) -> bool:
        return self.allows_one and self.n_near >= _FEWEST_MEETINGS

    @property
    def shows_two(self) -> bool:
        return self.n_together >= max(_FEWEST_MEETINGS, _SHARE_OF_TWO * self.n_near)


def _sentences(forms: Iterable[NameForm]) -> np.ndarray:
    return np.unique(np.fromiter(chain.from_iterable(form.sentences for form in forms), int))


def _distances(places: np.ndarray, others: np.ndarray) -> np.ndarray:
    """In sentences, from each place to the nearest of the others."""
    padded = np.concatenate([[-np.inf], others // 2, [np.inf]])
    after = padded.searchsorted(places // 2)
    return np.minimum(padded[after] - places // 2, places // 2 - padded[after - 1])
