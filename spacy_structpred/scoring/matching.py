"""The heaviest one-to-one matching in a sparse table, by the Hungarian method.

SciPy's sparse solver takes quadratic time even if each row has only two pairs. Here the search
for a row's place reads only the pairs that it reaches.
"""

from collections import defaultdict
from collections.abc import Mapping
from heapq import heappop, heappush


def best_matching_weight(weights: Mapping[tuple[int, int], float]) -> float:
    """The keys are a row and a column, neither negative. Any row or column may stay unmatched."""
    rows: dict[int, dict[int, float]] = {}
    for (row, column), weight in weights.items():
        # A row that stays unmatched has a spare column of its own, which is worth nothing.
        rows.setdefault(row, {-1 - row: 0})[column] = weight
    matching = _Matching(rows)
    for row in rows:
        matching.add(row)
    return sum(rows[row][column] for row, column in matching.column_of.items())


class _Matching:
    """Each matched row has the column whose weight, less its price, is the highest."""

    def __init__(self, rows: dict[int, dict[int, float]]) -> None:
        self.column_of: dict[int, int] = {}
        self._row_of: dict[int, int] = {}
        self._rows = rows
        self._prices: dict[int, float] = defaultdict(float)

    def add(self, new_row: int) -> None:
        free, losses, takers = self._search(new_row)
        for column, loss in losses.items():
            self._prices[column] += losses[free] - loss
        vacant: int | None = free
        while vacant is not None:
            row = self._row_of[vacant] = takers[vacant]
            self.column_of[row], vacant = vacant, self.column_of.get(row)

    def _search(self, row: int) -> tuple[int, dict[int, float], dict[int, int]]:
        """Dijkstra's search for the free column that costs least, as rows displace each other.

        Returns it, the loss at each column that was reached, and the row that would take each.
        """
        losses: dict[int, float] = {}
        takers: dict[int, int] = {}
        queue: list[tuple[float, bool, int, int]] = []
        given_up = 0.0
        while True:
            for column, weight in self._rows[row].items():
                loss = given_up - weight + self._prices[column]
                # Among equal losses a free column comes first, because it ends the search.
                heappush(queue, (loss, column in self._row_of, column, row))
            while queue[0][2] in losses:
                heappop(queue)
            loss, is_taken, column, taker = heappop(queue)
            losses[column], takers[column] = loss, taker
            if not is_taken:
                return column, losses, takers
            row = self._row_of[column]
            given_up = loss + self._rows[row][column] - self._prices[column]
