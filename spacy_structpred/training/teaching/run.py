"""Make a context model: label the text, teach the student, and quantise it."""

import math
import random
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import spacy
from tqdm import tqdm

from spacy_structpred.context.layout import Labels
from spacy_structpred.context.model import ContextModel
from spacy_structpred.formats import read_corpus
from spacy_structpred.storage.atomic import write_bytes
from spacy_structpred.training.recipes import known_language
from spacy_structpred.training.teaching import labelling
from spacy_structpred.training.teaching.batches import Batch, batches_of
from spacy_structpred.training.teaching.course import take_course
from spacy_structpred.training.teaching.job import Job
from spacy_structpred.training.teaching.labelled_text import load_words
from spacy_structpred.training.teaching.labellers import EntityLabeller
from spacy_structpred.training.teaching.marking import context_scores, teacher_las
from spacy_structpred.training.teaching.quantise import quantise
from spacy_structpred.training.teaching.raw_text import WORDS_IN_SHARD
from spacy_structpred.training.teaching.student import Student
from spacy_structpred.training.teaching.syntax import Classes
from spacy_structpred.training.teaching.teacher import Teacher, sentences_of
from spacy_structpred.training.teaching.vocabulary import Vocabulary


def pretrain(job: Job, say: Callable[[str], None]) -> None:
    """Whatever is wrong with an input shows before the first long stage."""
    nlp = spacy.blank(known_language(job.lang))
    train, dev = (read_corpus(path, nlp, encoding=job.encoding) for path in (job.train, job.dev))
    if not any(doc.has_annotation("DEP") for doc in train):
        raise ValueError(f"{job.train} has no trees, so it cannot serve as the treebank.")
    classes = Classes.of(train)
    teacher = Teacher(job.teacher, classes) if job.teacher else None
    entities = EntityLabeller(job.entities, job.lang) if job.entities else None

    shards = labelling.parse(job, job.begin(), classes)
    if entities:
        shards = labelling.add_entities(job, shards, entities)
    untaught: list[Path] = []
    if teacher:
        teacher.learn(sentences_of(train, classes), job.folder / "teacher.pt")
        say(f"The teacher on {job.dev.name}: LAS {100 * teacher_las(teacher, dev, classes):.1f}")
        n_taught = math.ceil(job.teacher_words / WORDS_IN_SHARD)
        shards, untaught = labelling.ask_teacher(job, shards[:n_taught], teacher), shards[n_taught:]

    counting = tqdm([*shards, *untaught], "Counting words", unit="shard")
    vocabulary = Vocabulary.of(map(load_words, counting))
    labels = Labels(classes.tags, classes.labels, entities.classes if entities else [])
    student = Student(vocabulary, labels)
    if teacher:
        student.borrow_vectors(teacher.encoder.vectors_out_of_context(vocabulary.words))
    _teach(student, untaught, shards, job)

    data = quantise(student, job.lang).save().to_bytes()
    las, boundary_f = context_scores(ContextModel.from_bytes(data), dev)
    write_bytes(job.output, data)
    scores = f"LAS {100 * las:.1f}, boundary F1 {100 * boundary_f:.1f}"
    say(f"The context model on {job.dev.name}: {scores}")


def _teach(student: Student, untaught: Sequence[Path], shards: Sequence[Path], job: Job) -> None:
    """A lesson is one shard, which is written in other ways in each pass.

    The shards that the teacher had no time for have worse trees, so they come first, and once.
    """

    def lesson(shard: Path, seed: int) -> list[Batch]:
        return batches_of(load_words(shard), student.vocabulary, seed)

    rng = random.Random(0)
    order = [shard for _ in range(job.passes) for shard in rng.sample(shards, len(shards))]
    lessons = [partial(lesson, shard, seed) for seed, shard in enumerate([*untaught, *order])]
    checkpoint = job.folder / f"student-{len(shards)}-{job.passes}.pt"
    take_course("Teaching the student", student, student.optimizers(), lessons, checkpoint)
