"""The stages that label the raw text. Each writes a file for a shard, and skips those it has."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import spacy
from spacy.language import Language
from tqdm import tqdm

from spacy_structpred.text.words import sentence_slices
from spacy_structpred.training import recipes, run
from spacy_structpred.training.teaching.job import Job
from spacy_structpred.training.teaching.labelled_text import load_words, save_words
from spacy_structpred.training.teaching.labellers import EntityLabeller, parse_passages
from spacy_structpred.training.teaching.raw_text import Shards
from spacy_structpred.training.teaching.syntax import Classes
from spacy_structpred.training.teaching.teacher import Sentence, Teacher

# Less than the usual training, because its labels are only a start.
_PERCEPTRON_SETTINGS = {
    "training.max_epochs": 5,
    "corpora.train.folds": 3,
    "corpora.train.fold_epochs": 2,
}
# About six million words, because finding entities is slow.
MAX_SHARDS_WITH_ENTITIES = 60


def parse(job: Job, shards: Shards, classes: Classes) -> list[Path]:
    """Find the words and sentences, and tag and parse them with a perceptron."""
    perceptron = _train_perceptron(job)

    def parse_shard(number: int) -> np.ndarray:
        with perceptron.memory_zone():
            return parse_passages(shards.read(number), perceptron, classes)

    return _stage("Parsing the text", job.folder / "parsed", len(shards), parse_shard)


def add_entities(job: Job, shards: Sequence[Path], labeller: EntityLabeller) -> list[Path]:
    def label_shard(number: int) -> np.ndarray:
        labeller.label(words := load_words(shards[number]))
        return words

    n_shards = min(len(shards), MAX_SHARDS_WITH_ENTITIES)
    labelled = _stage("Finding entities", job.folder / "entities", n_shards, label_shard)
    return [*labelled, *shards[n_shards:]]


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
    missing = [number for number, path in enumerate(paths) if not path.exists()]
    for number in tqdm(missing, name, n_shards, initial=n_shards - len(missing), unit="shard"):
        save_words(make(number), paths[number])
    return paths


def _train_perceptron(job: Job) -> Language:
    """The folder has a pipeline from the first epoch on, so another file says when it is done."""
    folder, mark = job.folder / "perceptron", job.folder / "perceptron.done"
    if not mark.exists():
        paths = {"paths.train": str(job.train), "paths.dev": str(job.dev)}
        encodings = {f"corpora.{split}.encoding": job.encoding for split in ("train", "dev")}
        settings = paths | encodings | _PERCEPTRON_SETTINGS
        run.train(recipes.make_pipeline("doc_segparser", settings, lang=job.lang), folder)
        mark.touch()
    return spacy.load(folder)
