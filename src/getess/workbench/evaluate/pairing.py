"""Which row of the labels means which row of the view. IRIs cannot tell: they change with what is extracted."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Row: TypeAlias = Mapping[str, Collection[str]]

MIN_AGREEMENT = 0.3
"""Rows that share less of their weight are about different things."""
COMMON_WEIGHT = 0.01
"""Of a value that all rows have, as all events of a site have its venue. Rarer ones weigh more."""
_EPSILON = 1e-9


def pair_rows(labelled: Sequence[Row], found: Sequence[Row]) -> dict[int, int]:
    """Places in `found` by those in `labelled`. The rows that agree best are paired first."""
    if len(labelled) == len(found) == 1:
        return {0: 0}
    if not found:
        return {}
    candidates, pairs = _Candidates(labelled, found), dict[int, int]()
    queue = sorted(map(candidates.best, range(len(labelled))))
    while queue and len(pairs) < len(found):
        disagreement, _, index, place = heapq.heappop(queue)
        if 1 - disagreement < MIN_AGREEMENT:
            break
        if candidates.taken[place]:
            heapq.heappush(queue, candidates.best(index))
        else:
            pairs[index], candidates.taken[place] = place, True
    return pairs


class _Candidates:
    """A labelled row is compared with all found ones at once, through the list of those that have each value."""

    def __init__(self, labelled: Sequence[Row], found: Sequence[Row]) -> None:
        self._labelled = labelled
        self.taken = np.zeros(len(found), bool)
        most = max(len(labelled), len(found))
        counts = _counts(labelled) | _counts(found)
        self._weights = {value: math.log(most / count) + COMMON_WEIGHT for value, count in counts.items()}
        places: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._by_column: dict[str, NDArray[np.float64]] = defaultdict(lambda: np.zeros(len(found)))
        for place, row in enumerate(found):
            for value in _values(row):
                places[value].append(place)
                self._by_column[value[0]][place] += self._weights[value]
        self._places = {value: np.array(listed) for value, listed in places.items()}
        self._totals = lru_cache(maxsize=16)(self._weigh)

    def best(self, index: int) -> tuple[float, float, int, int]:
        """Sorts first if it is best. Of two rows that agree in all they say, the one that says more chooses first."""
        row, shared, own = self._labelled[index], np.zeros(len(self.taken)), 0.0
        for value in _values(row):
            own += self._weights[value]
            if value in self._places:
                shared[self._places[value]] += self._weights[value]
        agreement = (2 * shared + _EPSILON) / (own + self._totals(tuple(row)) + _EPSILON)
        agreement[self.taken] = 0
        place = int(agreement.argmax())
        return round(1 - float(agreement[place]), 9), -own, index, place

    def _weigh(self, columns: tuple[str, ...]) -> NDArray[np.float64]:
        """Each found row, as far as it is labelled."""
        return sum((self._by_column[column] for column in columns), np.zeros(len(self.taken)))


def _counts(rows: Sequence[Row]) -> Counter[tuple[str, str]]:
    return Counter(value for row in rows for value in _values(row))


def _values(row: Row) -> list[tuple[str, str]]:
    return [(column, key) for column, keys in row.items() for key in keys]
