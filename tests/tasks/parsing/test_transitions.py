import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_structpred.stepping import Position
from spacy_structpred.tasks.parsing.transitions import Timing
from tests.support.helpers import assert_well_formed
from tests.support.parse_tasks import (
    MOVES,
    derive,
    documents,
    free_task,
    gold_task,
    without_forced_shifts,
)

SEGMENTING = [Timing.EARLY, Timing.LATE, Timing.ANY_TIME]
THREE_SENTENCES = [1, 1, 3, 1, 5, 3, 7, 7, 9, 7, 11, 12, 12, 12], [0, 6, 10]


def test_figure_4_4():
    expected = "SH SH LA SH LA SH SH LA SH LA RA SH RA RA"
    assert derive(gold_task([1, 2, 2, 4, 5, 2, 2])) == without_forced_shifts(expected)


def test_figure_4_7():
    expected = "SH SH LA SH SH SH LA SW SH SH LA RA RA RA"
    assert derive(gold_task([1, 1, 5, 4, 1, 4])) == without_forced_shifts(expected)


def test_figure_5_3():
    expected = (
        "SH SH LA SH SH LA SH SH SB LA RA RA RA SH SH LA SH SH SB LA RA RA SH SH LA SH LA SH RA RA"
    )
    assert derive(gold_task(*THREE_SENTENCES, Timing.EARLY)) == without_forced_shifts(expected)


def test_figure_5_4():
    expected = (
        "SH SH LA SH SH LA SH SH LA RA RA RA SB SH SH LA SH SH LA RA RA SB SH SH LA SH LA SH RA RA"
    )
    assert derive(gold_task(*THREE_SENTENCES, Timing.LATE)) == without_forced_shifts(expected)


@given(documents(), st.sampled_from([Timing.EARLY, Timing.LATE]))
def test_the_oracle_rebuilds_any_document(document, timing):
    task = gold_task(*document, timing)
    derive(task)
    assert (task.heads.tolist(), task.starts.nonzero()[0].tolist()) == document


@given(
    st.lists(st.sampled_from([0, 0, -1]), min_size=1, max_size=25),
    st.sampled_from([Timing.NEVER, *SEGMENTING]),
    st.integers(1, 30),
    st.randoms(use_true_random=False),
)
def test_any_permissible_moves_end_well_formed(presets, timing, max_length, rng):
    task = free_task(len(presets), timing, presets, max_length)
    position = Position(task)
    while not position.is_final:
        position = position.after(rng.choice(position.permissible()))
    position.output()
    starts = task.starts.nonzero()[0].tolist()
    assert_well_formed(task.heads, starts)
    assert all(presets[start] == 0 for start in starts[1:])
    for start, end in zip(starts, [*starts[1:], len(presets)]):
        assert timing == Timing.NEVER or 0 not in presets[start + max_length : end]


def test_swaps_are_linear_even_when_always_preferred():
    position, n_swaps = Position(free_task(300)), 0
    while not position.is_final:
        move = next(MOVES[x] for x in ("SW", "SH", "RA") if MOVES[x] in position.permissible())
        position, n_swaps = position.after(move), n_swaps + (move == MOVES["SW"])
    assert 300 < n_swaps < 3 * 300


@pytest.mark.parametrize(
    ("predicted", "loss"),
    [
        ("SH RA RA SB RA", 2),  # Both arcs of the first sentence are wrong.
        ("SH SW SH RA RA SB RA", 1),  # The right arcs, by way of a needless swap.
        ("SH LA SH RA RA", 3),  # A missed boundary, and so a wrong arc.
    ],
)
def test_loss_of_equations_4_1_and_5_1(predicted, loss):
    task = gold_task([1, 1, 2], [0, 2], Timing.LATE)

    def follow(moves):
        position = Position(task)
        for move in moves.split():
            position = position.after(MOVES[move])
        return position

    assert follow(predicted).loss(follow("SH LA RA SB RA")) == loss
