"""Score a teacher, or a context model by itself, on a treebank."""

from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc

from spacy_structpred.context.model import ContextModel
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.training.teaching.syntax import SYNTAX, Classes
from spacy_structpred.training.teaching.teacher import Sentence, Teacher, sentences_of


def teacher_las(teacher: Teacher, dev: Sequence[Doc], classes: Classes) -> float:
    """The teacher is given the sentences."""
    gold = sentences_of(dev, classes)
    guessed = [Sentence(each.forms, np.zeros(len(each.forms), SYNTAX)) for each in gold]
    teacher.relabel(guessed)
    truth, found = (np.concatenate([s.syntax for s in each]) for each in (gold, guessed))
    return _las(_best(found, "head"), _best(found, "label"), truth, classes)


def context_scores(context: ContextModel, dev: Sequence[Doc]) -> tuple[float, float]:
    """The LAS of each word's likeliest head, which may not make a tree, and the boundary F1."""
    classes = Classes(context.labels.tags, context.labels.labels)
    texts = list(map(DocWords, dev))
    hints = np.concatenate([context.read(words.spelling, words.gaps) for words in texts])
    truth = np.concatenate([classes.read(words) for words in texts])
    is_free = np.concatenate([np.arange(len(words)) > 0 for words in texts])
    starts = np.concatenate([words.sentence_marks() == 1 for words in texts])[is_free]
    found = hints["boundary"][is_free] > 0
    boundary_f = 2 * (starts & found).sum() / max(starts.sum() + found.sum(), 1)
    return _las(hints["heads"][:, 0], hints["label"]["best"], truth, classes), boundary_f


def _las(heads: np.ndarray, labels: np.ndarray, truth: np.ndarray, classes: Classes) -> float:
    relations = np.array([label.partition(":")[0] for label in classes.labels])
    has_label = relations[labels] == relations[_best(truth, "label")]
    is_known = truth["head"]["chances"][:, 0] > 0
    return ((heads == _best(truth, "head")) & has_label & is_known).sum() / max(is_known.sum(), 1)


def _best(syntax: np.ndarray, name: str) -> np.ndarray:
    return syntax[name]["choices"][:, 0]
