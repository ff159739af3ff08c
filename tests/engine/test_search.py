import pytest

from spacy_structpred.search import Beam
from spacy_structpred.stepping import Position
from spacy_structpred.tasks.parsing.transitions import Timing
from tests.support.parse_tasks import all_paths, free_task, random_weights


def best_score(task, *options):
    return next(Beam(task, *options).ranked_outputs())


@pytest.mark.parametrize("timing", [Timing.NEVER, Timing.EARLY, Timing.LATE])
@pytest.mark.parametrize("seed", range(4))
def test_a_wide_beam_equals_brute_force(timing, seed):
    task = free_task(4, timing, weights=random_weights(seed))
    best = max(all_paths(Position(task)), key=lambda position: position.score)
    best.output()
    expected = task.heads.tolist()
    assert best_score(task, 4096) == pytest.approx(best.score)
    assert task.heads.tolist() == expected


def test_a_beam_of_one_is_greedy():
    task = free_task(30, Timing.LATE)
    position = Position(task)
    while not position.is_final:
        position = max(map(position.after, position.permissible()), key=lambda p: p.score)
    assert best_score(task, 1) == pytest.approx(position.score)


def test_states_scored_grow_linearly():
    beams = [Beam(free_task(n_words, Timing.LATE), 8) for n_words in (1000, 10000)]
    for beam in beams:
        beam.decode()
    assert beams[1].n_states < 11 * beams[0].n_states
