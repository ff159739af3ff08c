"""The gender and number of nouns and names, as the pronouns in their clusters show them."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import NamedTuple

import numpy as np

from spacy_structpred.tasks.coref.mentions.tree import look_up_words
from spacy_structpred.text.census import Census
from spacy_structpred.text.lexicon import Lexicon
from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words
from spacy_structpred.text.tags import atom_value
from spacy_structpred.text.universal import TAG_COLUMNS, UNIVERSAL_TAGS
from spacy_structpred.text.words import Words

GENDERS = ("", "Masc", "Fem", "Neut", "Com")
NUMBERS = ("", "Sing", "Plur")
GENDER_ATOMS, NUMBER_ATOMS, PERSON_ATOMS = (
    [atom_value(value) for value in values] for values in (GENDERS, NUMBERS, ("", "1", "2", "3"))
)
# A usage is a gender and a number in one: the kind of pronoun that stands for a word.
N_USAGES = len(GENDERS) * len(NUMBERS)

_WORD = SPELLING_COLUMNS.index("word")
_COLUMNS = [TAG_COLUMNS.index(name) for name in ("pos", "gender", "number", "person")]
_NOMINALS = [UNIVERSAL_TAGS.index(pos) for pos in ("NOUN", "PROPN")]


class KnownWord(NamedTuple):
    """A row of a user's table."""

    word: str
    gender: str
    number: str

    @property
    def usage(self) -> int:
        return _usage(atom_value(self.gender), atom_value(self.number))


class Agreement:
    """The commonest usage of each word that has a clear one."""

    def __init__(self, counts: Lexicon) -> None:
        self.counts = counts
        is_majority = 2 * counts.counts > counts.word_counts
        self._words = counts.words[is_majority]
        self._usages = counts.tags[is_majority].astype(np.uint8)

    def usages(self, words: Words, spans: np.ndarray | None = None) -> np.ndarray:
        """That of each word. With `spans`, only their starts and heads are looked up."""
        return look_up_words(self._words, self._usages, words.spelling, spans)


def held_out_usages(
    whole: Agreement, census: Census, document: Hashable, words: Words
) -> np.ndarray:
    """The usages as they would be if the document had never been counted."""
    is_counted = np.isin(words.spelling[:, _WORD], census.share_of(document).words)
    held_out = Agreement(census.held_out_words(document))
    return np.where(is_counted, held_out.usages(words), whole.usages(words))


def count_usages(words: Words, heads_of_clusters: Iterable[np.ndarray]) -> Lexicon:
    """In each cluster, every noun counts once for the commonest third-person pronoun."""
    found = []
    for heads in heads_of_clusters:
        nouns, usages = set(), Counter[int]()
        for head, (pos, gender, number, person) in zip(heads, words.tags[heads][:, _COLUMNS]):
            if pos in _NOMINALS:
                nouns.add(words.spelling[head, _WORD])
            elif person == PERSON_ATOMS[3]:
                usages[_usage(gender, number)] += 1
        found += [(noun, usage) for usage, _ in usages.most_common(1) for noun in nouns if usage]
    return Lexicon.of(*np.array(found, dtype=np.uint32).reshape(-1, 2).T)


def count_table(table: Iterable[KnownWord]) -> Lexicon:
    rows = list(table)
    usages = np.array([row.usage for row in rows], np.uint32)
    return Lexicon.of(spell_words([row.word for row in rows])[:, _WORD], usages)


def _usage(gender: int, number: int) -> int:
    gender = GENDER_ATOMS.index(gender) if gender in GENDER_ATOMS else 0
    return len(NUMBERS) * gender + (NUMBER_ATOMS.index(number) if number in NUMBER_ATOMS else 0)
