"""The figures of a text, which are the clusters that may speak, and where the text shows each."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from spacy_structpred.tasks.coref.speakers.options import Form, Sign, Standing
from spacy_structpred.tasks.coref.speakers.parts import find_figures
from spacy_structpred.tasks.coref.speakers.scene import FIRST_PERSON, NOBODY, SECOND_PERSON, Scene
from spacy_structpred.text.spelling import SPELLING_COLUMNS

_WORD = SPELLING_COLUMNS.index("word")
# numpy takes longer to read a member of an enum than to compare a short array with it.
_NAME, _NOUN, _PRONOUN = int(Form.NAME), int(Form.NOUN), int(Form.PRONOUN)
_SPEAKS, _IS_CALLED, _IS_PRONOUN = int(Sign.SPEAKS), int(Sign.IS_CALLED), int(Sign.IS_PRONOUN)
_NOUNS_PER_NAME = 5
_SHARES = 6  # A count is told from the largest down to so many halvings.


class Figures:
    """The arrays have a row for each mention, unless they say otherwise.

    `tags` are the mentions that speech tags give as speakers, and `calls` those who are addressed.
    """

    def __init__(
        self, scene: Scene, forms: np.ndarray, tags: np.ndarray, calls: np.ndarray
    ) -> None:
        self._scene, self.forms, self._calls = scene, forms, calls
        self.heads = scene.cast.spans[:, 2]
        self.is_narrated = scene.quotes_around < 0
        self._is_tag = np.zeros(len(forms), bool)
        self._is_tag[tags] = True
        # `clusters` has a row for each figure, and `numbers` the figure of each mention.
        self.actors, self.clusters, self.numbers = find_figures(scene, forms, self._is_tag)

    @cached_property
    def signs(self) -> np.ndarray:
        """A Sign, or NOBODY for a mention that shows no figure."""
        signs = np.where(self.is_narrated, int(Sign.APPEARS), int(Sign.IS_TALKED_OF))
        signs[self.actors], signs[self._calls] = int(Sign.ACTS), _IS_CALLED
        signs[self._is_tag] = _SPEAKS
        is_pronoun = self.forms == _PRONOUN
        signs[is_pronoun] = np.where(self.is_narrated[is_pronoun], _IS_PRONOUN, NOBODY)
        signs[(self.numbers < 0) | (self._scene.cast.persons == SECOND_PERSON)] = NOBODY
        return signs

    @cached_property
    def shown(self) -> np.ndarray:
        return (self.signs >= 0).nonzero()[0]

    def sightings(self, turn_ends: np.ndarray) -> dict[str, np.ndarray]:
        """The narration before a turn counts as a part of it."""
        discourse, found = self._scene.discourse, self.shown
        found = found[self.heads[found].argsort(kind="stable")]
        words = self.heads[found]
        return {
            "word": words,
            "figure": self.numbers[found],
            "sign": self.signs[found],
            "turn": turn_ends.searchsorted(words, "right"),
            "role": 1 + self.signs[found] + len(Sign) * discourse.relations[words, 2],
            "governor": discourse.words.spelling[discourse.heads[words], _WORD],
        }

    def traits(self) -> dict[str, np.ndarray]:
        """These have a row for each figure."""
        cast, size = self._scene.cast, len(self.clusters)

        def count(which: np.ndarray) -> np.ndarray:
            return np.bincount(self.numbers[which & (self.numbers >= 0)], minlength=size)

        standings = np.where(cast.is_person[self.clusters], int(Standing.EXTRA), int(Standing.BODY))
        standings[count(self.forms != _PRONOUN) == 0] = int(Standing.NAMELESS)
        if cast.is_listed.any():
            is_character = count(cast.is_listed) > 0
        else:
            is_character = is_named(self._scene, self.forms)[self.clusters]
        standings[is_character] = int(Standing.CHARACTER)
        is_narrator = self.is_narrated & (cast.persons == FIRST_PERSON)
        standings[count(is_narrator) > 0] = int(Standing.NARRATOR)
        n_shown, n_called = count(self.signs >= 0), count(self.signs == _IS_CALLED)
        n_narrated = count((self.signs >= 0) & self.is_narrated)
        return {
            "standing": standings,
            "gender": cast.genders[self.clusters],
            "fame": _shares(count((self.signs >= 0) & (self.signs != _IS_PRONOUN))),
            "talk": _shares(count(self.signs == _SPEAKS)),
            "presence": np.where(
                n_narrated, 2 + 4 * n_narrated // np.maximum(n_shown, 1), n_called > 0
            ),
        }


def is_named(scene: Scene, forms: np.ndarray) -> np.ndarray:
    """For each cluster, whether it has more than a stray name among its nouns."""
    clusters, size = scene.cast.clusters, len(forms)
    n_names = np.bincount(clusters[forms == _NAME], minlength=size)
    return n_names * _NOUNS_PER_NAME > np.bincount(clusters[forms == _NOUN], minlength=size)


def as_rows(columns: Mapping[str, np.ndarray], names: Sequence[str]) -> np.ndarray:
    """In the layout of the struct that has these fields."""
    rows = np.empty((len(columns[names[0]]), len(names)), np.int32)
    for place, name in enumerate(names):
        rows[:, place] = columns[name]
    return rows


def _shares(counts: np.ndarray) -> np.ndarray:
    """0 for none, and from 1 for a small share of the largest count up to _SHARES."""
    halvings = np.log2(counts.max(initial=1) / np.maximum(counts, 1)).astype(int)
    return np.maximum(_SHARES - halvings, 1) * (counts > 0)


def renumbered(clusters: np.ndarray) -> np.ndarray:
    """So that each is known by its first mention again."""
    _, firsts, places = np.unique(clusters, return_index=True, return_inverse=True)
    return firsts[places].astype(np.int32)
