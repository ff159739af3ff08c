"""A student's floats: as integers, from integers, and narrower."""

import numpy as np
import pytest

pytest.importorskip("torch")
pytest.importorskip("num2words")

import torch

from spacy_structpred.context.hints import LOGIT
from spacy_structpred.context.layout import LAST_WORD
from spacy_structpred.text.spelling import spell_words
from spacy_structpred.training.teaching.batches import Batch, Vocabulary
from spacy_structpred.training.teaching.narrowing import narrowed
from spacy_structpred.training.teaching.quantising import quantise, student_from
from spacy_structpred.training.teaching.student import Shape, Student
from tests.support.contexts import LABELS


@pytest.fixture(autouse=True)
def no_gradients():
    with torch.no_grad():
        yield


@pytest.fixture
def student(passage):
    student = Student(Vocabulary.of([passage]), LABELS, Shape(96, 112, 2))
    for weights in student.parameters():
        weights *= 4
    return student


@pytest.fixture
def rows(student, passage):
    rows = np.column_stack([student.vocabulary.rows(passage["form"].tolist()), passage["gap"]])
    rows[-1, -1] += LAST_WORD
    return rows[None]


def test_the_integers_follow_the_floats(student, passage, rows):
    logits = student.scores(rows)["boundary"].flatten().numpy()
    network = quantise(student, "en").network()
    hints = network.read(spell_words(passage["form"].tolist()), passage["gap"].copy())
    assert np.ptp(logits) > 1
    errors = np.abs(hints["boundary"] / LOGIT - logits)
    assert errors.mean() < logits.std() / 2
    assert errors.max() < np.ptp(logits) / 5


def test_a_student_starts_with_the_classes_that_it_shares_with_a_model(student, rows):
    weights = quantise(student, "en")
    same = student_from(weights, LABELS).scores(rows)["tag"]
    assert np.corrcoef(same.flatten(), student.scores(rows)["tag"].flatten())[0, 1] > 0.9
    other = student_from(weights, LABELS._replace(tags=["X", "D", "N"], entities=[]))
    assert torch.allclose(other.scores(rows)["tag"][..., 1:], same[..., [2, 0]], atol=1e-5)


def test_units_that_nothing_reads_are_the_first_to_go(student, rows):
    is_unread = torch.arange(2 * 112) % 7 < 2
    for number, (of_word, of_state) in enumerate(student.lstms()):
        of_state.weights[:, is_unread[:112]] = 0
        if number >= 2:
            of_word.weights[:, is_unread] = 0
    student.output.weight[:, is_unread] = 0
    narrow = narrowed(student, 80, [Batch(rows, None)])
    assert quantise(narrow, "en").state_width == 80
    before, after = (each.scores(rows)["tag"] for each in (student, narrow))
    assert (before - after).abs().max() < before.std() / 100
