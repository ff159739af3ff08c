"""Facts about dependency trees given as head arrays, in which a root is its own head."""

from collections.abc import Sequence


def find_cycle(heads: Sequence[int]) -> int | None:
    """Return a word that lies on a cycle, or None if every word reaches a root."""
    walked_from = [-1] * len(heads)
    for start in range(len(heads)):
        word = start
        while walked_from[word] < 0:
            walked_from[word] = start
            word = heads[word]
        if walked_from[word] == start and heads[word] != word:
            return word
    return None


def projective_arcs(heads: Sequence[int]) -> list[bool]:
    """For each word, whether its head dominates every word between the two."""
    dependents: list[list[int]] = [[] for _ in heads]
    pending: list[int] = []
    for word, head in enumerate(heads):
        (pending if head == word else dependents[head]).append(word)

    # In pre-order, a word's descendants are the run of words that follows it.
    preorder = []
    while pending:
        word = pending.pop()
        preorder.append(word)
        pending.extend(dependents[word])
    rank = [0] * len(heads)
    size = [1] * len(heads)
    for position, word in reversed(list(enumerate(preorder))):
        rank[word] = position
        if heads[word] != word:
            size[heads[word]] += size[word]

    projective = [True] * len(heads)
    for head, its_dependents in enumerate(dependents):
        descendants = range(rank[head], rank[head] + size[head])
        for step in (-1, 1):
            reach = head
            for word in its_dependents[::step]:
                if (word - head) * step > 0:
                    while reach != word and rank[reach + step] in descendants:
                        reach += step
                    projective[word] = reach == word
    return projective
