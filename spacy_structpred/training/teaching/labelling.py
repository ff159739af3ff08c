"""The stages that label the raw text. Each writes a file for a shard, and skips those it has."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_structpred.context.layout import MAX_CLASSES
from spacy_structpred.text.gaps import Gap
from spacy_structpred.text.words import sentence_slices
from spacy_structpred.training import recipes, run
from spacy_structpred.training.teaching.job import Job
from spacy_structpred.training.teaching.labelled_text import (
    Classes,
    entity_classes,
    entity_numbers,
    load_words,
    passages_of,
    save_words,
    words_of,
)
from spacy_structpred.training.teaching.punctuation import with_evident_starts
from spacy_structpred.training.teaching.raw_text import Shards
from spacy_structpred.training.teaching.stages import make_shards
from spacy_structpred.training.teaching.teacher import Sentence, Teacher

# Less than the usual training, because its labels are only a start.
_PERCEPTRON_SETTINGS = {
    "training.max_epochs": 5,
    "corpora.train.folds": 3,
    "corpora.train.fold_epochs": 2,
}

_PASSAGES_IN_BATCH = 8


def parse(job: Job, shards: Shards, classes: Classes) -> list[Path]:
    """Find the words and sentences, and tag and parse them with a perceptron."""
    perceptron = _train_perceptron(job)

    def parse_shard(number: int) -> np.ndarray:
        with perceptron.memory_zone():
            docs = (with_evident_starts(perceptron, text) for text in shards.read(number))
            return np.concatenate([words_of(perceptron(doc), classes) for doc in docs])

    return _stage("Parsing the text", job.folder / "parsed", len(shards), parse_shard)


def add_entities(job: Job, shards: Sequence[Path], labeller: "EntityLabeller") -> list[Path]:
    def label_shard(number: int) -> np.ndarray:
        labeller.label(words := load_words(shards[number]))
        return words

    return _stage("Finding entities", job.folder / "entities", len(shards), label_shard)


def ask_teacher(job: Job, shards: Sequence[Path], teacher: Teacher) -> list[Path]:
    return _stage(
        "Asking the teacher",
        job.folder / "taught",
        len(shards),
        lambda number: relabelled(load_words(shards[number]), teacher),
    )


def relabelled(words: np.ndarray, teacher: Teacher) -> np.ndarray:
    pieces = (words[piece] for piece in sentence_slices(words["starts_sentence"]))
    teacher.relabel([Sentence(piece["form"].tolist(), piece["syntax"]) for piece in pieces])
    return words


def _stage(name: str, folder: Path, n_shards: int, make: Callable[[int], np.ndarray]) -> list[Path]:
    paths = [folder / f"{number}.npz" for number in range(n_shards)]
    return make_shards(name, paths, lambda number, path: save_words(make(number), path))


def _train_perceptron(job: Job) -> Language:
    """The folder has a pipeline from the first epoch on, so another file says when it is done."""
    folder, mark = job.folder / "perceptron", job.folder / "perceptron.done"
    if not mark.exists():
        paths = {"paths.train": str(job.train), "paths.dev": str(job.dev)}
        encodings = {f"corpora.{split}.encoding": job.encoding for split in ("train", "dev")}
        settings = paths | {"paths.context": job.start} | encodings | _PERCEPTRON_SETTINGS
        run.train(recipes.make_pipeline("doc_segparser", settings, lang=job.lang), folder)
        mark.touch()
    return spacy.load(folder)


class EntityLabeller:
    """A spaCy pipeline that finds entities."""

    def __init__(self, name: str, lang: str) -> None:
        self._nlp = nlp = spacy.load(name)
        if nlp.lang != lang:
            raise ValueError(f"{name} is for the language {nlp.lang!r}, not for {lang!r}.")
        finders = {n for n in nlp.pipe_names if "doc.ents" in nlp.get_pipe_meta(n).assigns}
        types = sorted({label for n in finders for label in nlp.pipe_labels.get(n, ())})
        self.classes = entity_classes(types)
        if not 1 < len(self.classes) <= MAX_CLASSES:
            raise ValueError(f"{name} must find between 1 and {MAX_CLASSES // 2 - 1} entity types.")
        needed = [n for n, pipe in nlp.pipeline if n in finders or finders & _listeners(pipe)]
        nlp.select_pipes(enable=needed)

    def label(self, words: np.ndarray) -> None:
        """Set their `entity`."""
        passages = passages_of(words)
        with self._nlp.memory_zone():
            docs = self._nlp.pipe(map(self._doc_of, passages), batch_size=_PASSAGES_IN_BATCH)
            for passage, doc in zip(passages, docs):
                passage["entity"] = entity_numbers(doc, self.classes)

    def _doc_of(self, passage: np.ndarray) -> Doc:
        spaces = [*(passage["gap"][1:] != Gap.NONE).tolist(), False]
        starts = passage["starts_sentence"].tolist()
        return Doc(self._nlp.vocab, passage["form"].tolist(), spaces, sent_starts=starts)


def _listeners(pipe: Any) -> set[str]:
    """The components that need this one's vectors."""
    return set(getattr(pipe, "listening_components", ()))
