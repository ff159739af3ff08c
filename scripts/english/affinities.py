"""Learn from raw text which nouns do which verbs, for the bundled coreference.

A small network turns word vectors into the vectors of nouns and slots, so that rare words profit
from frequent ones. It learns to tell a slot's own noun from those of other slots.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import cast

import numpy as np
import spacy
import torch
from spacy.language import Language
from torch import nn

from scripts.english.aids import COMPONENT, bundle_aids
from scripts.raw_text import sample_of
from spacy_structpred.pipeline.coref import LatentCoref
from spacy_structpred.tasks.coref.mentions.affinities import STEPS, WIDTH, Affinities, keys_of
from spacy_structpred.tasks.coref.mentions.description import MENTION_COLUMNS, Mentions
from spacy_structpred.text.spelling import SPELLING_COLUMNS, spell_words

WORDS = {
    **dict.fromkeys(("textbooks", "biographies", "podcasts"), 2_000_000),
    **dict.fromkeys(("news", "briefings", "calls", "chat", "speeches"), 550_000),
    "novels": 1_200_000,
}
N_NOUNS, N_SLOTS = 14_000, 26_000
EPOCHS, BATCH, RATE, HIDDEN = 3, 1024, 4e-3, 192
_KIND, _HEAD, _GOVERNOR, _LABEL, _MARKER = map(
    MENTION_COLUMNS.index, ("kind", "head", "governor", "label", "marker")
)
_PRONOUN = 3  # As a kind of mention


class Collector:
    """Stands in for a resolver's affinities, and keeps the nouns that it is asked about."""

    def __init__(self) -> None:
        self.uses: list[np.ndarray] = []

    def describe(self, mentions: Mentions) -> None:
        atoms = mentions.atoms()
        self.uses.append(atoms[atoms[:, _KIND] != _PRONOUN])


class Encoder(nn.Module):
    """Of nouns or of slots. Each has a word, a kind, and a correction of its own."""

    def __init__(self, vectors: np.ndarray, kinds: np.ndarray) -> None:
        super().__init__()
        self.vectors, self.kinds = torch.from_numpy(vectors), torch.from_numpy(kinds)
        self.of_word = nn.Linear(vectors.shape[1], HIDDEN)
        self.of_kind = nn.Embedding(kinds.max() + 1, 2 * HIDDEN)
        self.output, self.own = nn.Linear(HIDDEN, WIDTH), nn.Embedding(len(kinds), WIDTH)
        nn.init.zeros_(self.own.weight)
        nn.init.normal_(self.of_kind.weight, std=0.3)

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        gate, shift = self.of_kind(self.kinds[rows]).chunk(2, dim=1)
        hidden = (self.of_word(self.vectors[rows]) * (1 + gate) + shift).relu()
        return self.output(hidden) + 0.3 * self.own(rows)


def learn(uses: np.ndarray, vectors: Language) -> Affinities:
    """`uses` are rows of MENTION_COLUMNS."""
    noun_keys, slot_keys = keys_of(uses)
    nouns, noun_rows, noun_uses = _most_frequent(noun_keys, N_NOUNS)
    slots, slot_rows, slot_uses = _most_frequent(slot_keys, N_SLOTS)
    is_name = nouns != uses[noun_uses, _HEAD]
    relations = np.unique(uses[slot_uses][:, [_LABEL, _MARKER]], axis=0, return_inverse=True)[1]
    of_noun = Encoder(_word_vectors(nouns, vectors), np.cumsum(is_name) * is_name)
    of_slot = Encoder(_word_vectors(uses[slot_uses, _GOVERNOR], vectors), relations.ravel())
    pairs = np.column_stack([noun_rows, slot_rows])
    _train(of_noun, of_slot, torch.from_numpy(pairs[pairs.min(axis=1) >= 0]))
    with torch.no_grad():
        table = torch.cat([each(torch.arange(len(each.kinds))) for each in (of_noun, of_slot)])
    keys, order = np.unique(np.concatenate([nouns, slots]), return_index=True)
    return Affinities(keys, (STEPS * table[order]).round().clamp(-127, 127).numpy().astype(np.int8))


def _train(of_noun: Encoder, of_slot: Encoder, pairs: torch.Tensor) -> None:
    """Tell true pairs from chance ones. The logit of that is a pair's mutual information."""
    parameters = [*of_noun.parameters(), *of_slot.parameters()]
    optimizer = torch.optim.AdamW(parameters, RATE, fused=True)
    batches = [each for _ in range(EPOCHS) for each in torch.randperm(len(pairs)).split(BATCH)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, len(batches), pct_start=0.05)
    for batch in batches:
        nouns, slots = of_noun(pairs[batch, 0]), of_slot(pairs[batch, 1])
        true, chance = (nouns * slots).sum(dim=1), slots @ nouns[: BATCH // 8].roll(1, 0).T
        (nn.functional.softplus(-true).mean() + nn.functional.softplus(chance).mean()).backward()
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()


def _most_frequent(keys: np.ndarray, n: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Those keys, the place among them of each use or -1, and a use of each."""
    found, uses, places, counts = np.unique(keys, True, True, True)
    kept = np.argsort(-counts, kind="stable")[:n]
    new_places = np.full(len(found), -1)
    new_places[kept] = np.arange(len(kept))
    return found[kept], new_places[places], uses[kept]


def _word_vectors(hashes: np.ndarray, nlp: Language) -> np.ndarray:
    words = [word for key in nlp.vocab.vectors if (word := nlp.vocab.strings[key]).islower()][::-1]
    word_of = dict(zip(spell_words(words)[:, SPELLING_COLUMNS.index("word")].tolist(), words))
    rows = np.array([nlp.vocab.get_vector(word_of.get(each, "")) for each in hashes.tolist()])
    return 8 * rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-6)


def uses_in(folder: Path) -> np.ndarray:
    nlp, collector = spacy.load("spacy_structpred", exclude=["ner"]), Collector()
    resolver = cast(LatentCoref, nlp.get_pipe(COMPONENT)).task_model
    resolver.aids = replace(resolver.aids, affinities=cast(Affinities, collector))
    for _ in nlp.pipe(sample_of(folder, WORDS)):
        pass
    return np.concatenate(collector.uses)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="the folder that scripts.english.text wrote")
    parser.add_argument("vectors", help="a pipeline with word vectors")
    args = parser.parse_args()
    torch.manual_seed(0)
    bundle_aids(affinities=learn(uses_in(args.text), spacy.load(args.vectors)))


if __name__ == "__main__":
    main()
