"""Where two names stand in a text tells whether they may be one person's.

Two people who share scenes soon share a sentence. Two names of one person hardly ever do.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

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
    def of(cls, one: Sequence[NameForm], other: Sequence[NameForm]) -> "Company":
        """The time is that of the rarer name."""
        rare, common = sorted([one, other], key=lambda forms: sum(form.count for form in forms))
        places = {place for form in rare for place in form.sentences}
        n_in_scene = n_near = n_together = 0
        for place in places:
            steps = {other - place for form in common for other in _around(place, form.sentences)}
            n_in_scene += bool(steps)
            n_near += any(step % 2 == 0 and abs(step) <= 2 * _NEAR for step in steps)
            n_together += 0 in steps
        return cls(len(places), n_in_scene, n_near, n_together)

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


def _around(place: int, places: list[int]) -> list[int]:
    first = bisect_left(places, place - 2 * _SCENE)
    return places[first : bisect_right(places, place + 2 * _SCENE, first)]
