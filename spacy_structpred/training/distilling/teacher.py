"""Have any spaCy pipeline label the raw text."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
import spacy
from spacy.attrs import IS_SPACE, POS
from spacy.language import Language
from spacy.parts_of_speech import SPACE, X
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_structpred.storage.atomic import write_bytes
from spacy_structpred.training.distilling.byte_products import multiply_in_bytes
from spacy_structpred.training.teaching.punctuation import with_evident_starts
from spacy_structpred.training.teaching.raw_text import Shards
from spacy_structpred.training.teaching.stages import make_shards

# Few enough for their vectors to stay in a CPU's cache.
PASSAGES_IN_BATCH = 8
# Teachers differ on whether a sentence ends at one of these.
_OPEN_MARKS = ":;"
_OTHER = np.uint64(X)


def load_teacher(name: str) -> Language:
    """Components that merge tokens are disabled, since the student has only the tokenizer."""
    try:
        nlp = spacy.load(name)
    except Exception as error:  # A package runs its own code, which can fail in any way.
        raise ValueError(f"The teacher {name} cannot be loaded: {error}") from error
    nlp.select_pipes(disable=[n for n in nlp.pipe_names if nlp.get_pipe_meta(n).retokenizes])
    return nlp


def ask_teacher(name: str, shards: Shards, folder: Path, n_processes: int) -> list[Path]:
    paths = [folder / f"{number}.spacy" for number in range(len(shards))]
    label = partial(_label_shard, name, shards)
    try:
        return make_shards("Asking the teacher", paths, label, n_processes)
    finally:
        _teacher_of_process.cache_clear()


def read_labelled(paths: Sequence[Path], vocab: Vocab) -> Iterator[Doc]:
    for path in paths:
        for doc in DocBin().from_disk(path).get_docs(vocab):
            classes, is_space = doc.to_array([POS, IS_SPACE]).T
            # A tagger that has learned the class of whitespace gives it to an odd word too.
            yield doc.from_array(
                [POS], np.where((classes == SPACE) & (is_space == 0), _OTHER, classes)
            )


def _label_shard(name: str, shards: Shards, number: int, path: Path) -> None:
    teacher = _teacher_of_process(name)
    docs = (with_evident_starts(teacher, text, _OPEN_MARKS) for text in shards.read(number))
    write_bytes(path, DocBin(docs=teacher.pipe(docs, batch_size=PASSAGES_IN_BATCH)).to_bytes())


@lru_cache(maxsize=1)
def _teacher_of_process(name: str) -> Language:
    teacher = load_teacher(name)
    multiply_in_bytes(teacher)
    return teacher
