"""Make a context model: label the text, teach the student, quantise it, and score it."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import spacy
from spacy.tokens import Doc

from spacy_structpred.context.layout import Labels
from spacy_structpred.context.model import ContextModel
from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.formats import read_corpus
from spacy_structpred.storage.atomic import write_bytes
from spacy_structpred.training.recipes import known_language
from spacy_structpred.training.teaching import labelling
from spacy_structpred.training.teaching.job import Job
from spacy_structpred.training.teaching.labelled_text import SYNTAX, Classes
from spacy_structpred.training.teaching.raw_text import WORDS_IN_SHARD
from spacy_structpred.training.teaching.schooling import Schooling, start_from
from spacy_structpred.training.teaching.teacher import Sentence, Teacher, sentences_of


def pretrain(job: Job, say: Callable[[str], None]) -> None:
    """Whatever is wrong with an input shows before the first long stage."""
    nlp = spacy.blank(known_language(job.lang))
    train, dev = (read_corpus(path, nlp, encoding=job.encoding) for path in (job.train, job.dev))
    if not any(doc.has_annotation("DEP") for doc in train):
        raise ValueError(f"{job.train} has no trees, so it cannot serve as the treebank.")
    classes, start = Classes.of(train), start_from(job.start, job.lang, job.width)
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
    lender = teacher.encoder.vectors_out_of_context if teacher else None
    checkpoint = job.folder / f"student-{len(shards)}-{job.passes}-{job.width}.pt"
    schooling = Schooling(job.lang, job.width, job.passes, start)
    data = schooling.teach(labels, shards, untaught, lender, checkpoint)
    las, boundary_f = _context_scores(ContextModel.from_bytes(data), dev)
    write_bytes(job.output, data)
    scores = f"LAS {100 * las:.1f}, boundary F1 {100 * boundary_f:.1f}"
    say(f"The context model on {job.dev.name}: {scores}")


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
