"""What a teacher says of each word's syntax, in numbers that a network can learn."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc

from spacy_structpred.context.layout import MAX_CLASSES
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.doc.keys import ROOT_LABEL
from spacy_structpred.tasks.parsing.gold import MISSING

N_GUESSES = 3
# The likeliest choices, best first. All their probabilities are 0 if nothing is known.
GUESSES = np.dtype([("choices", np.int16, N_GUESSES), ("chances", np.float16, N_GUESSES)])
# A head is counted from its dependent, so a root's is 0.
SYNTAX = np.dtype([("head", GUESSES), ("tag", GUESSES), ("label", GUESSES)])

# All the rare classes are one, the first.
RARE = ""


@dataclass(frozen=True)
class Classes:
    """The tags and labels that the networks tell apart."""

    tags: list[str]
    labels: list[str]

    @classmethod
    def of(cls, treebank: Sequence[Doc]) -> "Classes":
        texts = list(map(DocWords, treebank))
        tags = (tag.fine_name for words in texts for tag in words.tags())
        labels = (label or ROOT_LABEL for words in texts for label in words.trees().arc_labels())
        return cls(_commonest(tags), _commonest(labels))

    def read(self, words: DocWords) -> np.ndarray:
        """The Doc's tags and trees as SYNTAX, each a sure guess."""
        trees, syntax = words.trees(), np.zeros(len(words), SYNTAX)
        offsets = trees.heads - np.arange(len(words))
        has_head = (trees.heads != MISSING) & (np.abs(offsets) <= np.iinfo(np.int16).max)
        tags, labels = words.tags(), [label or ROOT_LABEL for label in trees.arc_labels()]
        names = {tag: tag.fine_name for tag in set(tags)}
        _set_sure(syntax["head"], offsets * has_head, has_head)
        _set_sure(syntax["label"], _numbers(labels, self.labels), has_head)
        _set_sure(syntax["tag"], _numbers(map(names.get, tags), self.tags), list(map(any, tags)))
        return syntax


def _commonest(names: Iterable[str]) -> list[str]:
    return [RARE, *(name for name, _ in Counter(names).most_common(MAX_CLASSES - 1))]


def _numbers(names: Iterable[str | None], classes: Sequence[str | None]) -> list[int]:
    number_of = {name: number for number, name in enumerate(classes)}
    return [number_of.get(name, 0) for name in names]


def _set_sure(guesses: np.ndarray, choices: object, is_known: object) -> None:
    guesses["choices"][:, 0], guesses["chances"][:, 0] = choices, is_known
