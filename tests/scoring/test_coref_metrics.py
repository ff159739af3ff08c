import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from spacy_structpred.formats.conll2012 import read_conll2012
from spacy_structpred.scoring import coref_metrics as metrics
from spacy_structpred.scoring.matching import best_matching_weight
from tests.support.helpers import extents_of


@pytest.mark.parametrize(
    ("metric", "recall", "precision"),
    [
        ("muc", 2 / 5, 2 / 5),
        ("bcub", (4 / 3 + 1 / 3 + 1 / 4 + 1) / 7, (2 + 1 + 1) / 8),
        ("ceafm", 4 / 7, 4 / 8),
        ("ceafe", (0.8 + 0.5) / 2, (0.8 + 0.5) / 3),
        ("lea", (1 + 4 / 6) / 7, (2 + 4 / 6) / 8),
    ],
)
def test_a_worked_example(metric, recall, precision):
    counts = metrics.count(["abc", "defg"], ["ab", "cd", "fghi"])[metric]
    assert (counts.recall, counts.precision) == pytest.approx((recall, precision))


@given(st.lists(st.tuples(st.integers(0, 12), st.integers(0, 12)), min_size=1))
def test_sparse_ceaf_equals_a_dense_assignment(mentions):
    gold, found = (
        [{i for i, pair in enumerate(mentions) if pair[side] == n} for n in range(12)]
        for side in (0, 1)
    )
    counts = metrics.count(filter(None, gold), filter(None, found))
    shared = np.array([[len(a & b) for b in found] for a in gold])
    sizes = np.array([[len(a) + len(b) or 1 for b in found] for a in gold])
    for name, matrix in {"ceafm": shared, "ceafe": 2 * shared / sizes}.items():
        best = matrix[linear_sum_assignment(matrix, maximize=True)].sum()
        assert counts[name][0] == pytest.approx(best)


@pytest.mark.parametrize("density", [0.05, 0.2, 1])
@pytest.mark.parametrize("n_values", [2, 1000], ids=["ties", "few ties"])
def test_the_sparse_matching_equals_a_dense_one(density, n_values):
    rng = np.random.default_rng(0)
    for shape in rng.integers(1, 40, (30, 2)):
        matrix = rng.integers(1, n_values + 1, shape) / 7 * (rng.random(shape) < density)
        weights = {pair: weight for pair, weight in np.ndenumerate(matrix) if weight}
        best = matrix[linear_sum_assignment(matrix, maximize=True)].sum()
        assert best_matching_weight(weights) == pytest.approx(best)


def test_the_reference_scorers_cases(corpora, blank):
    folder = corpora / "coref-scorer-cases"
    if not folder.exists():
        pytest.skip("the reference scorer's cases are not among the corpora")
    _, *rows = csv.reader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t")
    assert len(rows) == 4 * 36
    for key, response, metric, *expected in rows:
        docs = (next(read_conll2012(folder / name, blank)) for name in (key, response))
        counts = metrics.count(*map(extents_of, docs))[metric]
        assert counts == pytest.approx(list(map(float, expected))), (response, metric)
