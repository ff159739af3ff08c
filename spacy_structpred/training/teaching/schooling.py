"""From labelled shards to a context model: start the student, teach it, and quantise it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from tqdm import tqdm

from spacy_structpred.context.layout import Labels
from spacy_structpred.context.model import ContextWeights
from spacy_structpred.pipeline.pretrained import context_for
from spacy_structpred.training.teaching.batches import Vocabulary
from spacy_structpred.training.teaching.course import take_course
from spacy_structpred.training.teaching.labelled_text import load_words
from spacy_structpred.training.teaching.lessons import plan_lessons
from spacy_structpred.training.teaching.narrowing import narrowed
from spacy_structpred.training.teaching.quantising import quantise, student_from
from spacy_structpred.training.teaching.student import N_LAYERS, VECTOR_WIDTH, Shape, Student

# Gives a larger model's vector for each word.
Lender = Callable[[Sequence[str]], torch.Tensor]


@dataclass(frozen=True)
class Schooling:
    lang: str
    width: int
    passes: int
    start: ContextWeights | None
    is_gentle: bool = False  # To the vectors of `start`.

    def teach(
        self,
        labels: Labels,
        taught: Sequence[Path],
        untaught: Sequence[Path],
        lender: Lender | None,
        checkpoint: Path,
    ) -> bytes:
        """Return the context model's file."""
        if self.start:
            student = student_from(self.start, labels)
        else:
            counting = tqdm([*taught, *untaught], "Counting words", unit="shard")
            vocabulary = Vocabulary.of(map(load_words, counting))
            student = Student(vocabulary, labels, Shape(VECTOR_WIDTH, self.width, N_LAYERS))
            if lender:
                student.borrow_vectors(lender(vocabulary.words))
        lessons = plan_lessons(taught, untaught, self.passes, student.vocabulary, self.lang)
        if student.shape.state_width > self.width:
            student = narrowed(student, self.width, lessons[0]())
        optimizers = student.optimizers(self.is_gentle)
        take_course("Teaching the network", student, optimizers, lessons, checkpoint)
        return quantise(student, self.lang).save().to_bytes()


def start_from(name: str | None, lang: str, width: int) -> ContextWeights | None:
    """`name` is that of a context model, as in the setting `context`."""
    context = context_for(name, lang)
    start = context.weights() if context else None
    if start and start.state_width < width:
        raise ValueError(
            f"{name} is {start.state_width} wide, and a network cannot be made wider. "
            f"Give --width {start.state_width}, or leave out --from."
        )
    return start
