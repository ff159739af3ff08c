"""Teach the student's context model from the teacher's labels."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from spacy.language import Language
from spacy.vocab import Vocab
from tqdm import tqdm

from spacy_structpred.context.layout import MAX_CLASSES, Labels
from spacy_structpred.storage.atomic import write_bytes
from spacy_structpred.training.distilling.job import Job
from spacy_structpred.training.distilling.teacher import read_labelled
from spacy_structpred.training.teaching import labelled_text
from spacy_structpred.training.teaching.batches import Vocabulary
from spacy_structpred.training.teaching.course import take_course
from spacy_structpred.training.teaching.labelled_text import RARE, Classes
from spacy_structpred.training.teaching.lessons import plan_lessons
from spacy_structpred.training.teaching.quantising import quantise
from spacy_structpred.training.teaching.stages import make_shards
from spacy_structpred.training.teaching.student import N_LAYERS, VECTOR_WIDTH, Shape, Student

_SHARDS_FOR_CLASSES = 3
_MOST_TYPES = MAX_CLASSES // 2 - 1


def teach_network(job: Job, teacher: Language, labelled: Sequence[Path], output: Path) -> None:
    labels = labels_in(labelled[:_SHARDS_FOR_CLASSES])
    paths = [job.folder / "encoded" / f"{path.stem}.npz" for path in labelled]
    encode = partial(_encode, labelled, labels)
    shards = make_shards("Encoding the labels", paths, encode, job.processes)
    counting = tqdm(shards, "Counting words", unit="shard")
    vocabulary = Vocabulary.of(map(labelled_text.load_words, counting))
    student = Student(vocabulary, labels, Shape(VECTOR_WIDTH, job.width, N_LAYERS))
    if teacher.vocab.vectors.size:
        student.borrow_vectors(_vectors_of(vocabulary.words, teacher.vocab))

    student.to("cuda" if job.gpu else "cpu")
    n_processes = job.processes if job.gpu else 1
    lessons = plan_lessons(shards, [], job.passes, vocabulary, teacher.lang, job.gpu)
    optimizers, checkpoint = student.optimizers(), output.with_suffix(".pt")
    take_course("Teaching the network", student, optimizers, lessons, checkpoint, n_processes)
    write_bytes(output, quantise(student, teacher.lang).save().to_bytes())


def labels_in(labelled: Sequence[Path]) -> Labels:
    docs = list(read_labelled(labelled, Vocab()))
    classes, counts = Classes.of(docs), Counter(each.label_ for doc in docs for each in doc.ents)
    types = [name for name, _ in counts.most_common(_MOST_TYPES - 1)]
    entities = labelled_text.entity_classes([*sorted(types), RARE]) if types else []
    return Labels(classes.tags, classes.labels, entities)


def _encode(labelled: Sequence[Path], labels: Labels, number: int, path: Path) -> None:
    passages, classes = [], Classes(labels.tags, labels.labels)
    for doc in read_labelled([labelled[number]], Vocab()):
        passages.append(labelled_text.words_of(doc, classes))
        if labels.entities:
            passages[-1]["entity"] = labelled_text.entity_numbers(doc, labels.entities)
    labelled_text.save_words(np.concatenate(passages), path)


def _vectors_of(words: Sequence[str], vocab: Vocab) -> torch.Tensor:
    """Each has the length 1, and a word that has none gets their mean."""
    vectors = torch.nn.functional.normalize(torch.tensor(np.array([*map(vocab.get_vector, words)])))
    return torch.where(vectors.any(1, keepdim=True), vectors, vectors.mean(0))
