"""A transformer that learns to tag and parse sentences from a treebank.

It scores arcs as Dozat and Manning (2017) do. It needs no trees, because the student learns each
word's likely heads.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from spacy.tokens import Doc
from torch import nn

from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.text.words import sentence_slices
from spacy_structpred.training.teaching.course import take_course
from spacy_structpred.training.teaching.encoder import WordEncoder
from spacy_structpred.training.teaching.guessing import (
    IMPOSSIBLE,
    best_guesses,
    heads_as_places,
    loss_of,
)
from spacy_structpred.training.teaching.precision import quick_products
from spacy_structpred.training.teaching.syntax import SYNTAX, Classes

ARC_WIDTH = 256
LABEL_WIDTH = 256
FARTHEST_OFFSET = 16  # Longer arcs have its bias.
DROPOUT = 0.15
# The rate that suits a transformer of this width. Wider ones need less.
ENCODER_RATE, WIDTH_OF_THAT_RATE = 2e-4, 384
OUTPUT_RATE = 2e-3
PIECES_IN_TRAINING_BATCH = 640
PIECES_IN_LABELLING_BATCH = 768
BATCHES_IN_LESSON = 20
FEWEST_PASSES, MOST_PASSES = 4, 15
# A small treebank is repeated until the teacher has seen this many words.
WORDS_TO_SEE = 250_000


class Sentence(NamedTuple):
    forms: Sequence[str]
    syntax: np.ndarray


def sentences_of(treebank: Iterable[Doc], classes: Classes) -> list[Sentence]:
    sentences = []
    for words in map(DocWords, treebank):
        forms, syntax = words.forms(), classes.read(words)
        pieces = sentence_slices(words.sentence_marks() == 1)
        sentences += [Sentence(forms[piece], syntax[piece]) for piece in pieces]
    return sentences


class Teacher(nn.Module):
    def __init__(self, name: str, classes: Classes) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.encoder = WordEncoder(name)
        layer = partial(_hidden_layer, self.encoder.width)
        self.as_dependent, self.as_head = layer(ARC_WIDTH), layer(ARC_WIDTH)
        self.wanted_head = nn.Linear(ARC_WIDTH, ARC_WIDTH)
        nn.init.zeros_(self.wanted_head.weight)
        self.offsets = nn.Linear(ARC_WIDTH, 2 * FARTHEST_OFFSET + 1)
        self.as_labelled, self.as_label_head = layer(LABEL_WIDTH), layer(LABEL_WIDTH)
        self.labels = nn.Sequential(
            _hidden_layer(2 * LABEL_WIDTH, LABEL_WIDTH), nn.Linear(LABEL_WIDTH, len(classes.labels))
        )
        self.tags = nn.Linear(self.encoder.width, len(classes.tags))

    def learn(self, treebank: Sequence[Sentence], checkpoint: Path) -> None:
        sentences = [each for each in treebank if len(each.forms) <= self.encoder.max_words]
        n_words = sum(len(sentence.forms) for sentence in sentences)
        n_passes = min(max(WORDS_TO_SEE // n_words, FEWEST_PASSES), MOST_PASSES)
        rng, batches = random.Random(0), []
        for _ in range(n_passes):
            rng.shuffle(sentences)
            one_pass = list(self._batches(sentences, PIECES_IN_TRAINING_BATCH))
            batches += rng.sample(one_pass, len(one_pass))
        starts = range(0, len(batches), BATCHES_IN_LESSON)
        lessons = [batches[start : start + BATCHES_IN_LESSON].copy for start in starts]
        # The transformer's own dropout is slow on a CPU, and a few passes do not need it.
        self.train().encoder.eval()
        take_course("Training the teacher", self, [self._optimizer()], lessons, checkpoint)
        self.eval()

    def forward(self, batch: Sequence[Sentence]) -> torch.Tensor:
        """The loss for a word."""
        lengths = np.array([len(sentence.forms) for sentence in batch])
        gold = np.zeros((len(batch), lengths.max()), SYNTAX)
        for row, sentence in zip(gold, batch):
            row[: len(sentence.forms)] = sentence.syntax
        heads = heads_as_places(gold["head"], lengths)
        vectors = self.encoder([sentence.forms for sentence in batch])
        loss = loss_of(self._arc_scores(vectors, lengths), heads)
        loss += loss_of(self._label_scores(vectors, heads), gold["label"])
        return (loss + loss_of(self.tags(vectors), gold["tag"])) / lengths.sum()

    @torch.no_grad()
    @quick_products()
    def relabel(self, sentences: Sequence[Sentence]) -> None:
        """Overwrite the syntax of each sentence, unless it is too long for the transformer."""
        fitting = [each for each in sentences if len(each.forms) <= self.encoder.max_words]
        for batch in self._batches(fitting, PIECES_IN_LABELLING_BATCH):
            lengths = np.array([len(sentence.forms) for sentence in batch])
            vectors = self.encoder([sentence.forms for sentence in batch])
            found = np.zeros(vectors.shape[:2], SYNTAX)
            found["head"] = best_guesses(self._arc_scores(vectors, lengths))
            found["label"] = best_guesses(self._label_scores(vectors, found["head"]))
            found["tag"] = best_guesses(self.tags(vectors))
            found["head"]["choices"] -= np.arange(lengths.max(), dtype=np.int16)[:, None]
            for row, sentence in zip(found, batch):
                sentence.syntax[:] = row[: len(sentence.forms)]

    def _arc_scores(self, vectors: torch.Tensor, lengths: np.ndarray) -> torch.Tensor:
        """By sentence, dependent and head."""
        dependents, places = self.as_dependent(vectors), torch.arange(vectors.shape[1])
        scores = self.wanted_head(dependents) @ self.as_head(vectors).mT / ARC_WIDTH**0.25
        offsets = (places - places[:, None]).clamp(-FARTHEST_OFFSET, FARTHEST_OFFSET)
        scores += self.offsets(dependents).gather(2, offsets.expand_as(scores) + FARTHEST_OFFSET)
        return scores.masked_fill(places >= torch.from_numpy(lengths)[:, None, None], IMPOSSIBLE)

    def _label_scores(self, vectors: torch.Tensor, heads: np.ndarray) -> torch.Tensor:
        """For the arc from each word's best head."""
        places = torch.from_numpy(heads["choices"][..., :1].astype(np.int64))
        of_heads = self.as_label_head(vectors).take_along_dim(places, 1)
        return self.labels(torch.cat([self.as_labelled(vectors), of_heads], -1))

    def _batches(self, sentences: Sequence[Sentence], n_pieces: int) -> Iterator[list[Sentence]]:
        """Sentences of like length go together, so that little is padding."""
        batch: list[Sentence] = []
        for sentence in sorted(sentences, key=lambda each: self.encoder.n_pieces(each.forms)):
            batch.append(sentence)
            if len(batch) * (self.encoder.n_pieces(sentence.forms) + 2) >= n_pieces:
                yield batch
                batch = []
        if batch:
            yield batch

    def _optimizer(self) -> torch.optim.Optimizer:
        pretrained = set(self.encoder.transformer.parameters())
        trainable = [weights for weights in self.parameters() if weights.requires_grad]
        rate = ENCODER_RATE * min(WIDTH_OF_THAT_RATE / self.encoder.width, 1) ** 2
        groups: list[dict[str, Any]] = [
            {"params": [weights for weights in trainable if weights in pretrained], "lr": rate},
            {"params": [weights for weights in trainable if weights not in pretrained]},
        ]
        return torch.optim.AdamW(groups, OUTPUT_RATE, betas=(0.9, 0.98), fused=True)


def _hidden_layer(n_inputs: int, n_outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(n_inputs, n_outputs), nn.GELU(), nn.Dropout(DROPOUT))
