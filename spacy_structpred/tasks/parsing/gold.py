"""Gold trees, with what the oracles need to know about them."""

from dataclasses import dataclass, replace

import numpy as np

from spacy_structpred.tasks.parsing.minimal import fewest_swaps
from spacy_structpred.text.trees import find_cycle
from spacy_structpred.text.words import sentence_slices

MISSING = -1
_NO_SWAP = (MISSING, MISSING, MISSING)


@dataclass(frozen=True)
class GoldTrees:
    """The sentences of a text. A root is its own head, and a head may be MISSING."""

    heads: np.ndarray
    labels: np.ndarray
    starts: np.ndarray
    is_annotated: np.ndarray
    n_dependents: np.ndarray
    projective_rank: np.ndarray
    component: np.ndarray
    # For the minimal oracle: where each word's sentence starts in `swaps`, or MISSING.
    first_swap: np.ndarray
    swaps: np.ndarray
    n_too_tangled: int

    @classmethod
    def of(
        cls, heads: np.ndarray, labels: np.ndarray, starts: np.ndarray, plan_swaps: bool = False
    ) -> "GoldTrees":
        """Raise ValueError if a sentence with all its heads is not one tree."""
        heads = np.asarray(heads, dtype=np.int32)
        n_dependents, rank, component = np.zeros((3, len(heads)), dtype=np.int32)
        is_annotated = np.zeros(len(heads), dtype=bool)
        first_swap = np.full(len(heads), MISSING, dtype=np.int32)
        swaps, n_too_tangled = [_NO_SWAP], 0
        for sentence in sentence_slices(starts):
            if MISSING in heads[sentence]:
                continue
            tree = (heads[sentence] - sentence.start).tolist()
            dependents = _dependents(tree, sentence)
            is_annotated[sentence] = True
            n_dependents[sentence] = [len(words) for words in dependents]
            rank[sentence][_projective_order(tree, dependents)] = range(len(tree))
            component[sentence] = _projective_components(tree, dependents)
            if plan_swaps and (np.diff(rank[sentence]) < 0).any():
                plan = fewest_swaps(tree, rank[sentence].tolist())
                if plan is None:
                    n_too_tangled += 1
                else:
                    first_swap[sentence] = len(swaps)
                    swaps += [*plan, _NO_SWAP]
        per_word = np.asarray(labels, dtype=np.int32), starts.astype(bool), is_annotated
        for_oracles = n_dependents, rank, component, first_swap, np.array(swaps, dtype=np.int32)
        return cls(heads, *per_word, *for_oracles, n_too_tangled)

    def __getitem__(self, sentences: slice) -> "GoldTrees":
        return replace(
            self,
            heads=self.heads[sentences] - np.int32(sentences.start),
            labels=self.labels[sentences],
            starts=self.starts[sentences],
            is_annotated=self.is_annotated[sentences],
            n_dependents=self.n_dependents[sentences],
            projective_rank=self.projective_rank[sentences],
            component=self.component[sentences],
            first_swap=self.first_swap[sentences],
        )


def trivial_heads(starts: np.ndarray) -> np.ndarray:
    """The trees of NoSyntax (section 5.3.4): each word hangs from the next in its sentence."""
    return np.arange(len(starts)) + np.append(~starts[1:], False)[: len(starts)]


def _dependents(heads: list[int], sentence: slice) -> list[list[int]]:
    place = f"The sentence at words {sentence.start} to {sentence.stop - 1}"
    if not all(0 <= head < len(heads) for head in heads):
        raise ValueError(f"{place} has a head outside it.")
    if (word := find_cycle(heads)) is not None:
        raise ValueError(f"{place} has a cycle through word {sentence.start + word}.")
    if sum(head == word for word, head in enumerate(heads)) != 1:
        raise ValueError(f"{place} has more than one root.")
    dependents: list[list[int]] = [[] for _ in heads]
    for word, head in enumerate(heads):
        if head != word:
            dependents[head].append(word)
    return dependents


def _projective_order(heads: list[int], dependents: list[list[int]]) -> list[int]:
    """The in-order traversal: the order of the words in which no arcs cross."""
    order = []
    pending = [(word, False) for word, head in enumerate(heads) if head == word]
    while pending:
        word, is_expanded = pending.pop()
        if is_expanded:
            order.append(word)
        else:
            family = sorted([word, *dependents[word]], reverse=True)
            pending += [(member, member == word) for member in family]
    return order


def _projective_components(heads: list[int], dependents: list[list[int]]) -> list[int]:
    """For each word, the head of what parsing without Swap would gather it into."""
    n_missing = [len(words) for words in dependents]
    stack: list[int] = []
    attached = []
    for word in range(len(heads)):
        stack.append(word)
        while len(stack) > 1:
            ready = (i for i, j in ((-2, -1), (-1, -2)) if heads[stack[i]] == stack[j])
            place = next((i for i in ready if not n_missing[stack[i]]), None)
            if place is None:
                break
            attached.append(stack.pop(place))
            n_missing[stack[-1]] -= 1
    component = list(range(len(heads)))
    for word in reversed(attached):
        component[word] = component[heads[word]]
    return component
