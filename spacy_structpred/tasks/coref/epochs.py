"""Choose the documents of an epoch, and the groups whose pieces are mixed."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence

from spacy_structpred.tasks.coref.gold import CorefText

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
