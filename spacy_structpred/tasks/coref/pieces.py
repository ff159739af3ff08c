"""Cut documents into instances of some mentions, and mix those of many documents."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence

from spacy_structpred.tasks.coref.gold import CorefText
from spacy_structpred.tasks.coref.links.task import CorefTask

# Documents whose pieces are mixed must all be in memory as tasks, at some 500 bytes a word.
WORDS_IN_GROUP = 200_000


def balanced(texts: Sequence[CorefText], share: float, rng: random.Random) -> list[CorefText]:
    """The texts in a new order. Each scheme of partial annotation gives at most `share` times as
    many words as the complete annotation has, so that it cannot drown that.
    """
    limit = share * sum(text.discourse.n_words for text in texts if not text.scheme) or math.inf
    chosen, n_words = [], Counter[int]()
    for text in rng.sample(list(texts), len(texts)):
        if not text.scheme or n_words[text.scheme] < limit:
            n_words[text.scheme] += text.discourse.n_words
            chosen.append(text)
    # A scheme that has reached its limit is missing from the end.
    return rng.sample(chosen, len(chosen)) if len(chosen) < len(texts) else chosen


def groups(texts: Sequence[CorefText]) -> Iterator[list[CorefText]]:
    group: list[CorefText] = []
    n_words = 0
    for text in texts:
        group.append(text)
        n_words += text.discourse.n_words
        if n_words >= WORDS_IN_GROUP:
            yield group
            group, n_words = [], 0
    if group:
        yield group


def interleaved_pieces(
    tasks: Sequence[CorefTask], size: int, rng: random.Random
) -> Iterator[tuple[CorefTask, int, int]]:
    """Cut each document at new places, and mix the pieces while each document keeps its order."""
    pieces: list[tuple[float, CorefTask, int, int]] = []
    for task in tasks:
        length = len(task.antecedents)
        cuts = [0, *(range(rng.randrange(size) + 1, length, size) if size else ()), length]
        times = sorted(rng.random() for _ in cuts[1:])
        pieces += zip(times, [task] * len(times), cuts, cuts[1:])
    return (piece[1:] for piece in sorted(pieces, key=lambda piece: piece[0]))
