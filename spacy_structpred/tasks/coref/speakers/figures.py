"""The figures of a text, which are the clusters that may speak, and where the text shows each."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from spacy_structpred.tasks.coref.mentions.tree import Function
from spacy_structpred.tasks.coref.speakers.narration import POSSESSORS
from spacy_structpred.tasks.coref.speakers.options import Form, Sign, Standing
from spacy_structpred.tasks.coref.speakers.scene import (
    COMMAS,
    EXCLAMATIONS,
    FIRST_PERSON,
    NOBODY,
    SECOND_PERSON,
    Scene,
)
from spacy_structpred.tasks.coref.speakers.turns import LISTED
from spacy_structpred.text.spelling import SPELLING_COLUMNS
from spacy_structpred.text.universal import TAG_COLUMNS, UNIVERSAL_TAGS

_FORM, _WORD, _MARK = map(SPELLING_COLUMNS.index, ("form", "word", "mark"))
_POS, _DETERMINER = TAG_COLUMNS.index("pos"), UNIVERSAL_TAGS.index("DET")
_NOUNS = _, _PROPER_NOUN = [UNIVERSAL_TAGS.index(pos) for pos in ("NOUN", "PROPN")]
_PRONOUNS = [UNIVERSAL_TAGS.index(pos) for pos in ("PRON", "DET")]
_DEEPEST_CLAUSE, _LONGEST_CALL = 4, 5
_NOUNS_PER_NAME = 5
_SHARES = 6  # A count is told from the largest down to so many halvings.


class Figures:
    """The arrays have a row for each mention, unless they say otherwise.

    `tags` are the mentions that speech tags give as speakers, and `calls` those who are addressed.
    """

    def __init__(
        self, scene: Scene, forms: np.ndarray, tags: np.ndarray, calls: np.ndarray
    ) -> None:
        self._scene, cast = scene, scene.cast
        self.heads = heads = cast.spans[:, 2]
        self.is_narrated = scene.quotes_around < 0
        self._is_tag, self._is_call = np.zeros((2, len(heads)), bool)
        self._is_tag[tags], self._is_call[calls] = True, True
        self._is_narrator = self.is_narrated & (cast.persons == FIRST_PERSON)
        self.forms = forms

        # A title is a mention of its own until the filter drops it.
        after = scene.discourse.words.tags[np.minimum(cast.spans[:, 1], scene.n_words - 1), _POS]
        is_whole = (after != _PROPER_NOUN) | (self.forms == Form.PRONOUN)
        is_somebody = cast.may_speak & (cast.persons == 0) & is_whole
        is_somebody |= self._is_narrator | self._is_tag
        self.actors = self._find_actors(is_somebody & self.is_narrated & ~self._is_tag)
        is_notable = self._is_tag | (is_somebody & (cast.is_person | (self.forms == Form.NAME)))
        is_notable[self.actors] = True
        # For each figure, its cluster. And for each mention, its figure.
        self.clusters = np.unique(cast.clusters[is_notable])
        numbers = np.full(len(heads), NOBODY, np.int32)
        numbers[self.clusters] = np.arange(len(self.clusters))
        self.numbers = numbers[cast.clusters]

    def _find_actors(self, is_possible: np.ndarray) -> np.ndarray:
        """In each sentence the highest subject, or else its owner: `Her eyes shone.`"""
        discourse, found = self._scene.discourse, is_possible.nonzero()[0]
        words = self.heads[found]
        is_owner = is_among(discourse.relations[words, 1], POSSESSORS)
        above = np.where(is_owner, discourse.heads[words], words)
        is_subject = discourse.relations[above, 2] == Function.SUBJECT
        depths = np.zeros(len(found), int)
        for _ in range(_DEEPEST_CLAUSE):
            depths += discourse.heads[above] != above
            above = discourse.heads[above]
        starts = np.union1d(discourse.starts.nonzero()[0], self._scene.quote_rows[:, 1])
        sentences = starts.searchsorted(words, "right")
        order = np.lexsort((is_owner, depths, sentences))
        order = order[is_subject[order]]
        return np.sort(found[order[np.unique(sentences[order], return_index=True)[1]]])

    @cached_property
    def signs(self) -> np.ndarray:
        """A Sign, or NOBODY for a mention that shows no figure."""
        signs = np.where(self.is_narrated, int(Sign.APPEARS), int(Sign.IS_TALKED_OF))
        signs[self.actors], signs[self._is_call] = Sign.ACTS, Sign.IS_CALLED
        signs[self._is_tag] = Sign.SPEAKS
        is_pronoun = self.forms == Form.PRONOUN
        signs[is_pronoun] = np.where(self.is_narrated[is_pronoun], int(Sign.IS_PRONOUN), NOBODY)
        signs[(self.numbers < 0) | (self._scene.cast.persons == SECOND_PERSON)] = NOBODY
        return signs

    @property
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
        standings[count(self.forms != Form.PRONOUN) == 0] = Standing.NAMELESS
        is_character = is_named(self._scene, self.forms)[self.clusters]
        standings[count(cast.is_listed) > 0 if cast.is_listed.any() else is_character] = (
            Standing.CHARACTER
        )
        standings[count(self._is_narrator) > 0] = Standing.NARRATOR
        n_shown, n_called = count(self.signs >= 0), count(self.signs == Sign.IS_CALLED)
        n_narrated = count((self.signs >= 0) & self.is_narrated)
        return {
            "standing": standings,
            "gender": cast.genders[self.clusters],
            "fame": _shares(count((self.signs >= 0) & (self.signs != Sign.IS_PRONOUN))),
            "talk": _shares(count(self.signs == Sign.SPEAKS)),
            "presence": np.where(
                n_narrated, 2 + 4 * n_narrated // np.maximum(n_shown, 1), n_called > 0
            ),
        }


def forms_in(scene: Scene) -> np.ndarray:
    """The Form of each mention. The I of the narration is as good as a name."""
    cast = scene.cast
    is_pronoun = is_among(scene.discourse.words.tags[cast.spans[:, 2], _POS], _PRONOUNS)
    forms = np.where(is_pronoun, int(Form.PRONOUN), int(Form.NOUN))
    is_narrator = (scene.quotes_around < 0) & (cast.persons == FIRST_PERSON)
    forms[cast.is_name | cast.is_listed | is_narrator] = Form.NAME
    return forms


def is_named(scene: Scene, forms: np.ndarray) -> np.ndarray:
    """For each cluster, whether it has more than a stray name among its nouns."""
    clusters, size = scene.cast.clusters, len(forms)
    n_names = np.bincount(clusters[forms == Form.NAME], minlength=size)
    return n_names * _NOUNS_PER_NAME > np.bincount(clusters[forms == Form.NOUN], minlength=size)


def is_among(values: np.ndarray, few: Sequence[int] | frozenset[int]) -> np.ndarray:
    """For short texts, `np.isin` is slow to start."""
    return (np.fromiter(few, np.int64)[:, None] == np.ascontiguousarray(values)).any(axis=0)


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


def calls_in(scene: Scene) -> np.ndarray:
    """The names and nouns that punctuation sets off in a quote: `Yes, mother.`"""
    cast, discourse = scene.cast, scene.discourse
    found = ((scene.quotes_around >= 0) & cast.may_speak & (cast.persons == 0)).nonzero()[0]
    starts, ends, heads = cast.spans[found].T
    spelling, pos = discourse.words.spelling, discourse.words.tags[:, _POS]
    before, after = spelling[starts - 1], spelling[np.minimum(ends, scene.n_words - 1)]
    is_set_off = (before[:, _MARK] > 0) & (after[:, _MARK] > 0) & (ends - starts <= _LONGEST_CALL)
    has_pause = is_among(before[:, _FORM], COMMAS) | is_among(
        after[:, _FORM], COMMAS | EXCLAMATIONS
    )
    is_listed = is_among(discourse.relations[heads, 1], LISTED)
    is_listed &= is_among(pos[discourse.heads[heads]], _NOUNS)
    is_bare = is_among(pos[heads], _NOUNS) & (pos[starts] != _DETERMINER)
    is_one = cast.is_person[found] | cast.is_name[found]
    return found[is_set_off & has_pause & is_bare & is_one & ~is_listed]
