"""The update policies, on search trees whose scores are set by hand."""

import numpy as np
import pytest

from spacy_structpred import Task
from spacy_structpred.learner import Learner
from spacy_structpred.settings import Settings
from spacy_structpred.tasks.custom.adapter import Adapter, cell_of
from spacy_structpred.weights import TrainingWeights

BITS = 16
# Figure 2.4: each path's score. The gold path is all g, and leaves a beam of two at step 2.
FIGURE_2_4 = {
    **{"g": 1, "gg": 2, "ggg": 3, "gggg": 7, "ggggg": 11},
    **{"a": 2, "aa": 4, "aaa": 8, "aaaa": 9, "aaaaa": 10},
    **{"ab": 3, "aba": 5, "abaa": 8, "abaaa": 9},
}


class SearchTree(Task):
    """A state is the string of its moves, and is its move's only feature."""

    def __init__(self, scores, gold_paths):
        self.scores, self.gold_paths = scores, gold_paths
        self.weights = TrainingWeights(BITS)
        for path, score in scores.items():
            self.weights.table[cell_of(path, BITS)] = score - scores.get(path[:-1], 0)
        self.initial = self.weights.table.copy()
        self.compared, self.was_changed = [], []

    def start(self, x):
        return ""

    def is_final(self, state):
        return not self.permissible(state)

    def permissible(self, state):
        return [path[-1] for path in self.scores if path[:-1] == state]

    def apply(self, state, move):
        return state + move

    def oracle(self, state, gold):
        return [path[len(state)] for path in self.gold_paths if path.startswith(state)]

    def features(self, state, move):
        return [state + move]

    def loss(self, gold_state, predicted_state):
        self.compared.append((gold_state, predicted_state))
        self.was_changed.append(not np.array_equal(self.weights.table, self.initial))
        return 3

    def score(self, path):
        return sum(self.weights.table[cell_of(path[: i + 1], BITS)] for i in range(len(path)))

    def learn(self, method, **settings):
        learner = Learner(Settings(update_method=method, **{"train_beam_width": 2} | settings))
        learner.learn(adapter := Adapter(self, self.weights, None))
        self.final_gold = adapter.result
        return learner


@pytest.mark.parametrize(
    ("method", "step", "violation"), [("early", 2, 2), ("max_violation", 3, 5), ("latest", 4, 2)]
)
def test_figure_2_4(method, step, violation):
    tree = SearchTree(FIGURE_2_4, ["ggggg"])
    learner = tree.learn(method)
    assert tree.compared == [("g" * step, "a" * step)]
    assert FIGURE_2_4["a" * step] - FIGURE_2_4["g" * step] == violation
    assert (learner.n_steps_used, learner.n_steps) == (step, 5)


def test_only_the_standard_update_takes_the_invalid_last_step():
    tree = SearchTree(FIGURE_2_4, ["ggggg"])
    tree.learn("standard", learner="perceptron")
    assert tree.compared == [("ggggg", "aaaaa")]


@pytest.mark.parametrize("damping", [0, 0.5])
@pytest.mark.parametrize("method", ["early", "max_violation", "latest", "laso", "dlaso"])
def test_after_a_passive_aggressive_step_the_margin_is_the_loss(method, damping):
    tree = SearchTree(FIGURE_2_4, ["ggggg"])
    tree.learn(method, step_damping=damping)
    ((gold, predicted),) = tree.compared
    assert tree.score(gold) - tree.score(predicted) == pytest.approx(3, abs=1e-5)


@pytest.mark.parametrize("method", ["laso", "dlaso", "greedy"])
def test_resuming_uses_all_of_an_instance(method):
    tree = SearchTree({"g": 0, "a": 1, "gg": 0, "ga": 1, "ggg": 0, "gga": 1}, ["ggg"])
    learner = tree.learn(method, train_beam_width=1)
    assert tree.compared == [("g", "a"), ("gg", "ga"), ("ggg", "gga")]
    assert learner.n_steps_used == learner.n_steps == 3
    assert tree.was_changed == [False, method != "dlaso", method != "dlaso"]
    assert tree.score("ggg") > tree.score("gga")


@pytest.mark.parametrize(("method", "final_gold"), [("laso", "xh"), ("dlaso", "gg")])
def test_laso_finds_the_latent_path_again_after_an_update(method, final_gold):
    """The first update lifts a feature that the second gold path has three times."""

    class SharedFeature(SearchTree):
        def features(self, state, move):
            return ["g"] * 3 if state + move == "xh" else [state + move]

    tree = SharedFeature({"g": 0, "gg": 2, "a": 3, "aa": 3, "x": 1, "xh": 1}, ["gg", "xh"])
    tree.learn(method, train_beam_width=2, train_threshold=0)
    assert tree.final_gold == final_gold
