"""Teach the student's context model from the teacher's labels."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from spacy.vocab import Vocab

from spacy_structpred.context.layout import MAX_CLASSES, Labels
from spacy_structpred.storage.atomic import write_bytes
from spacy_structpred.training.distilling.teacher import read_labelled
from spacy_structpred.training.teaching import labelled_text
from spacy_structpred.training.teaching.labelled_text import RARE, Classes
from spacy_structpred.training.teaching.schooling import Schooling
from spacy_structpred.training.teaching.stages import make_shards

_SHARDS_FOR_CLASSES = 3
_MOST_TYPES = MAX_CLASSES // 2 - 1


def teach_network(
    schooling: Schooling, vocab: Vocab, labelled: Sequence[Path], output: Path, n_processes: int
) -> None:
    """`vocab` is the teacher's. The network's words start from its vectors, if it has any."""
    labels = labels_in(labelled[:_SHARDS_FOR_CLASSES])
    paths = [output.parent / "encoded" / f"{path.stem}.npz" for path in labelled]
    encode = partial(_encode, labelled, labels)
    shards = make_shards("Encoding the labels", paths, encode, n_processes)
    lender = partial(_vectors_of, vocab) if vocab.vectors.size else None
    write_bytes(output, schooling.teach(labels, shards, [], lender, output.with_suffix(".pt")))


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


def _vectors_of(vocab: Vocab, words: Sequence[str]) -> torch.Tensor:
    """Each has the length 1, and a word that has none gets their mean."""
    vectors = torch.nn.functional.normalize(torch.tensor(np.array([*map(vocab.get_vector, words)])))
    return torch.where(vectors.any(1, keepdim=True), vectors, vectors.mean(0))
