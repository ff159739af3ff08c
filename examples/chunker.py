"""A noun-phrase chunker as a Task. A move takes one word, or a whole chunk."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy_structpred import Perceptron, Task

Chunks = tuple[tuple[int, int], ...]
SKIP = 0  # Any other move is the length of a chunk.
LONGEST_CHUNK = 4


class State(NamedTuple):
    words: list[str]
    position: int
    chunks: Chunks


class Chunking(Task):
    def start(self, words: list[str]) -> State:
        return State(words, 0, ())

    def is_final(self, state: State) -> bool:
        return state.position == len(state.words)

    def permissible(self, state: State) -> range:
        return range(min(LONGEST_CHUNK, len(state.words) - state.position) + 1)

    def apply(self, state: State, move: int) -> State:
        words, start, chunks = state
        if move == SKIP:
            return State(words, start + 1, chunks)
        return State(words, start + move, (*chunks, (start, start + move)))

    def oracle(self, state: State, gold: Chunks) -> list[int]:
        return [end - start for start, end in gold if start == state.position] or [SKIP]

    def features(self, state: State, move: int) -> Iterator[tuple[str | int, ...]]:
        words, start = ["<", *state.words, ">"], state.position + 1
        end = start + (move or 1)
        yield "length", move
        yield "before", move != SKIP, words[start - 1]
        yield "first", move != SKIP, words[start]
        yield "last", move != SKIP, words[end - 1]
        yield "after", move != SKIP, words[end]
        yield from (("inside", word) for word in words[start + 1 : end])
        yield from (("skipped", word) for word in words[start:end] if move == SKIP)

    def loss(self, gold_state: State, predicted_state: State) -> int:
        return len(set(gold_state.chunks) ^ set(predicted_state.chunks))

    def output(self, state: State) -> list[str]:
        return [" ".join(state.words[start:end]) for start, end in state.chunks]


def example(bracketed: str) -> tuple[list[str], Chunks]:
    items = bracketed.split()
    starts = [i for i, item in enumerate(items) if item.startswith("[")]
    ends = [i + 1 for i, item in enumerate(items) if item.endswith("]")]
    return [item.strip("[]") for item in items], tuple(zip(starts, ends))


SENTENCES = [
    "[the old dog] sleeps on [a rug]",
    "[a cat] sat under [the table]",
    "[we] found [the key] under [a flat stone]",
    "[the stone] fell on [the old table]",
    "[we] sat on [a bench]",
    "[a small dog] found [the cat]",
]

if __name__ == "__main__":
    model = Perceptron(Chunking(), update_method="dlaso", beam_width=8)
    model.train(map(example, SENTENCES), epochs=10)
    print(model.predict("a small cat found the old key".split()))
