"""A transformer that learns to tag and parse sentences from a treebank.

It scores arcs as Dozat and Manning (2017) do. It needs no trees, because the student learns each
word's likely heads.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
import transformers
from spacy.tokens import Doc
from torch import nn

from spacy_structpred.doc.arrays.words import DocWords
from spacy_structpred.text.words import sentence_slices
from spacy_structpred.training.teaching.course import quick_products, take_course
from spacy_structpred.training.teaching.guessing import (
    IMPOSSIBLE,
    best_guesses,
    heads_as_places,
    loss_of,
)
from spacy_structpred.training.teaching.labelled_text import SYNTAX, Classes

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

MAX_PIECES_OF_WORD = 4
# Syntax lies in the middle layers, so the others would cost more time than they are worth.
SHARE_OF_LAYERS = 2 / 3
_LOWER, _CAPITALISED, _UPPER, _N_CASES = range(4)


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


class WordEncoder(nn.Module):
    """A pretrained transformer that gives a vector for each word."""

    def __init__(self, name: str) -> None:
        """`name` is that of a model on Hugging Face, or a folder."""
        super().__init__()
        transformers.logging.set_verbosity_error()
        try:
            # On sentences and a CPU, the plain attention is the quickest.
            config = transformers.AutoConfig.from_pretrained(name, attn_implementation="eager")
            config.num_hidden_layers = round(config.num_hidden_layers * SHARE_OF_LAYERS)
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(name)
            self.transformer = transformers.AutoModel.from_pretrained(name, config=config).float()
        except (OSError, ValueError) as error:
            raise ValueError(f"The teacher {name} cannot be loaded: {error}") from error
        if None in (self.tokenizer.cls_token_id, self.tokenizer.sep_token_id):
            raise ValueError(f"The teacher {name} is no encoder of BERT's kind.")
        self.width = config.hidden_size
        # Two places go to the marks around a sentence, and some models reserve two more.
        self.max_words = (config.max_position_embeddings - 4) // MAX_PIECES_OF_WORD
        self.piece_vectors.requires_grad_(False)
        # Many small transformers see no capitals. In some, pieces are narrower than the layers.
        no_case = torch.zeros(_N_CASES, self.piece_vectors.embedding_dim)
        self.cases = nn.Embedding.from_pretrained(no_case, freeze=False)
        self._pieces_of = cache(self._split)

    @property
    def piece_vectors(self) -> nn.Embedding:
        return self.transformer.get_input_embeddings()

    def n_pieces(self, words: Sequence[str]) -> int:
        return sum(len(self._pieces_of(word)) for word in words)

    def vectors_out_of_context(self, words: Sequence[str]) -> torch.Tensor:
        vectors = self.piece_vectors.weight
        return torch.stack([vectors[self._pieces_of(word)].mean(0) for word in words])

    def forward(self, sentences: Sequence[Sequence[str]]) -> torch.Tensor:
        """A word's vector is the mean of its pieces'. The sentences are padded with zeros."""
        shape = len(sentences), max(map(self.n_pieces, sentences)) + 2
        pieces, cases, is_used = np.zeros((3, *shape), np.int64)
        shares = np.zeros((shape[0], max(map(len, sentences)), shape[1]), np.float32)
        for row, words in enumerate(sentences):
            pieces[row, 0], end = self.tokenizer.cls_token_id, 1
            for column, word in enumerate(words):
                own = self._pieces_of(word)
                start, end = end, end + len(own)
                pieces[row, start:end], cases[row, start:end] = own, _case_of(word)
                shares[row, column, start:end] = 1 / len(own)
            pieces[row, end], is_used[row, : end + 1] = self.tokenizer.sep_token_id, 1
        inputs = self.piece_vectors(torch.from_numpy(pieces)) + self.cases(torch.from_numpy(cases))
        outputs = self.transformer(inputs_embeds=inputs, attention_mask=torch.from_numpy(is_used))
        return torch.from_numpy(shares) @ outputs.last_hidden_state

    def _split(self, word: str) -> list[int]:
        # Some tokenizers know the start of a word by the space before it.
        pieces = self.tokenizer.encode(f" {word}", add_special_tokens=False)
        if len(pieces) > MAX_PIECES_OF_WORD:
            pieces = [*pieces[: MAX_PIECES_OF_WORD - 1], pieces[-1]]
        return pieces or [self.tokenizer.unk_token_id]


def _case_of(word: str) -> int:
    if not word[0].isupper():
        return _LOWER
    return _UPPER if word.isupper() and len(word) > 1 else _CAPITALISED
