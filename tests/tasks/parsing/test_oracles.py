import itertools
import random
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_structpred.stepping import Position
from spacy_structpred.tasks.parsing.transitions import Timing
from spacy_structpred.tasks.settings.parsing import ORACLES
from spacy_structpred.text.trees import find_cycle
from tests.support.parse_tasks import (
    MOVES,
    derive,
    documents,
    gold_task,
    gold_trees,
    without_forced_shifts,
)

START = (0,), (), 1  # The stack, the swapped words with the front first, and the next word.


def all_trees(n_words):
    for heads in itertools.product(range(n_words), repeat=n_words):
        if sum(head == i for i, head in enumerate(heads)) == 1 and find_cycle(heads) is None:
            yield list(heads)


class BruteForce:
    """The transition system once more, on tuples, with every way to a gold tree."""

    def __init__(self, heads):
        self.heads, self.rank = heads, gold_trees(heads).projective_rank.tolist()
        self.fewest_swaps = cache(self._fewest_swaps)

    def successors(self, state):
        """By gold arcs, by Shift, and by swaps toward the projective order."""
        stack, swapped, next_word = state
        if swapped:
            yield "SH", ((*stack, swapped[0]), swapped[1:], next_word)
        elif next_word < len(self.heads):
            yield "SH", ((*stack, next_word), (), next_word + 1)
        elif len(stack) == 1 and self.heads[stack[0]] == stack[0]:
            yield "RA", None
        if len(stack) > 1:
            *rest, s1, s0 = stack
            if self.heads[s1] == s0:
                yield "LA", ((*rest, s0), swapped, next_word)
            if self.heads[s0] == s1:
                yield "RA", ((*rest, s1), swapped, next_word)
            if s1 < s0 and self.rank[s0] < self.rank[s1]:
                yield "SW", ((*rest, s0), (s1, *swapped), next_word)

    def _fewest_swaps(self, state):
        if state is None:
            return 0
        costs = (
            self.fewest_swaps(after) + (move == "SW") for move, after in self.successors(state)
        )
        return min(costs, default=float("inf"))

    def viable(self, state):
        successors = self.successors(state)
        return {
            MOVES[m]: after for m, after in successors if self.fewest_swaps(after) < float("inf")
        }

    def walk(self, task):
        """Yield the oracle's moves and the viable ones, in each state that the oracle reaches."""
        pending, seen = [(Position(task), START)], set()
        while pending:
            position, state = pending.pop()
            if state is None:
                position.output()
                assert task.heads.tolist() == self.heads
            elif state not in seen:
                seen.add(state)
                moves, viable = set(position.oracle()), self.viable(state)
                yield moves, set(viable)
                pending += [(position.after(move), viable[move]) for move in moves]


@pytest.mark.parametrize("n_words", range(1, 7))
def test_all_small_trees_against_brute_force(n_words):
    for heads in all_trees(n_words):
        brute = BruteForce(heads)
        for moves, viable in brute.walk(gold_task(heads, oracle="nd_all")):
            assert moves == viable, heads
        for moves, viable in brute.walk(gold_task(heads, oracle="nd_swap")):
            assert moves == ((viable & {MOVES["LA"], MOVES["RA"]}) or viable), heads
        minimal, lazy, eager = (
            derive(gold_task(heads, oracle=name)).count("SW")
            for name in ("minimal", "lazy", "eager")
        )
        assert brute.fewest_swaps(START) == minimal <= lazy <= eager, heads


def test_figure_4_6():
    expected = "SH SH LA SH SH SW SH SH SW LA SH SH LA RA RA RA"
    assert derive(gold_task([1, 1, 5, 4, 1, 4], oracle="eager")) == without_forced_shifts(expected)


@given(
    documents(),
    st.sampled_from(ORACLES),
    st.sampled_from([Timing.EARLY, Timing.LATE, Timing.ANY_TIME]),
    st.randoms(use_true_random=False),
)
def test_any_path_of_any_oracle_rebuilds_a_document(document, oracle, timing, rng):
    task = gold_task(*document, timing, oracle)
    position = Position(task)
    while not position.is_final:
        position = position.after(rng.choice(position.oracle()))
    position.output()
    assert (task.heads.tolist(), task.starts.nonzero()[0].tolist()) == document


def test_minimal_gives_up_on_a_long_tangle_and_says_so():
    order = random.Random(0).sample(range(80), 80)
    head_of = dict(zip(order, [order[0], *order]))
    gold = gold_trees([head_of[word] for word in range(80)], plan_swaps=True)
    assert gold.n_too_tangled == 1
    assert set(gold.first_swap.tolist()) == {-1}
