"""Make a context model: label the text, teach the student, quantise it, and score it."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import spacy
from spacy.tokens import Doc
from tqdm import tqdm

from spacy_structpred.context.layout import Labels
from spacy_structpred.context.model import ContextModel, ContextWeights
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.formats import read_corpus
from spacy_structpred.pipeline.pretrained import context_for
from spacy_structpred.storage.atomic import write_bytes
from spacy_structpred.training.recipes import known_language
from spacy_structpred.training.teaching import labelling
from spacy_structpred.training.teaching.batches import Vocabulary
from spacy_structpred.training.teaching.course import take_course
from spacy_structpred.training.teaching.job import Job
from spacy_structpred.training.teaching.labelled_text import SYNTAX, Classes, load_words
from spacy_structpred.training.teaching.lessons import plan_lessons
from spacy_structpred.training.teaching.narrowing import narrowed
from spacy_structpred.training.teaching.quantising import quantise, student_from
from spacy_structpred.training.teaching.raw_text import WORDS_IN_SHARD
from spacy_structpred.training.teaching.student import N_LAYERS, VECTOR_WIDTH, Shape, Student
from spacy_structpred.training.teaching.teacher import Sentence, Teacher, sentences_of


def pretrain(job: Job, say: Callable[[str], None]) -> None:
    """Whatever is wrong with an input shows before the first long stage."""
    nlp = spacy.blank(known_language(job.lang))
    train, dev = (read_corpus(path, nlp, encoding=job.encoding) for path in (job.train, job.dev))
    if not any(doc.has_annotation("DEP") for doc in train):
        raise ValueError(f"{job.train} has no trees, so it cannot serve as the treebank.")
    classes, start = Classes.of(train), _start_of(job)
    teacher = Teacher(job.teacher, classes) if job.teacher else None
    entities = labelling.EntityLabeller(job.entities, job.lang) if job.entities else None

    shards = labelling.parse(job, job.begin(), classes)
    if entities:
        shards = labelling.add_entities(job, shards, entities)
    untaught: list[Path] = []
    if teacher:
        teacher.learn(sentences_of(train, classes), job.folder / "teacher.pt")
        say(f"The teacher on {job.dev.name}: LAS {100 * _teacher_las(teacher, dev, classes):.1f}")
        n_taught = math.ceil(job.teacher_words / WORDS_IN_SHARD)
        shards, untaught = labelling.ask_teacher(job, shards[:n_taught], teacher), shards[n_taught:]

    labels = Labels(classes.tags, classes.labels, entities.classes if entities else [])
    if start:
        student = student_from(start, labels)
    else:
        counting = tqdm([*shards, *untaught], "Counting words", unit="shard")
        vocabulary = Vocabulary.of(map(load_words, counting))
        student = Student(vocabulary, labels, Shape(VECTOR_WIDTH, job.width, N_LAYERS))
        if teacher:
            student.borrow_vectors(teacher.encoder.vectors_out_of_context(vocabulary.words))
    lessons = plan_lessons(shards, untaught, job.passes, student.vocabulary, job.lang)
    if student.shape.state_width > job.width:
        student = narrowed(student, job.width, lessons[0]())
    checkpoint = job.folder / f"student-{len(shards)}-{job.passes}-{job.width}.pt"
    take_course("Teaching the student", student, student.optimizers(), lessons, checkpoint)

    data = quantise(student, job.lang).save().to_bytes()
    las, boundary_f = _context_scores(ContextModel.from_bytes(data), dev)
    write_bytes(job.output, data)
    scores = f"LAS {100 * las:.1f}, boundary F1 {100 * boundary_f:.1f}"
    say(f"The context model on {job.dev.name}: {scores}")


def _start_of(job: Job) -> ContextWeights | None:
    context = context_for(job.start, job.lang)
    start = context.weights() if context else None
    if start and start.state_width < job.width:
        raise ValueError(
            f"{job.start} is {start.state_width} wide, and a network cannot be made wider. "
            f"Give --width {start.state_width}, or leave out --from."
        )
    return start


def _teacher_las(teacher: Teacher, dev: Sequence[Doc], classes: Classes) -> float:
    """The teacher is given the sentences."""
    gold = sentences_of(dev, classes)
    guessed = [Sentence(each.forms, np.zeros(len(each.forms), SYNTAX)) for each in gold]
    teacher.relabel(guessed)
    truth, found = (np.concatenate([s.syntax for s in each]) for each in (gold, guessed))
    return _las(_best(found, "head"), _best(found, "label"), truth, classes)


def _context_scores(context: ContextModel, dev: Sequence[Doc]) -> tuple[float, float]:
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
