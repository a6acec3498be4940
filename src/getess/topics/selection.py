"""Feature selection by mutual information."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import entr

from getess.topics.bags import Numbers


def mutual_information(rows: csr_array, inside: Numbers, outside: Numbers, columns: NDArray[np.intp]) -> Numbers:
    """What the presence of each of the columns tells of a row's side. It is negative where it speaks for the outside.

    `inside` and `outside` give the weight of each row on that side. scikit-learn's own function is far too slow.
    """
    present = csr_array((np.ones(rows.nnz), rows.indices, rows.indptr), shape=rows.shape).T
    size, total = inside.sum(), inside.sum() + outside.sum()
    within, without = (present @ (inside / total))[columns], (present @ (outside / total))[columns]
    share = size / total
    information = _entropy(within + without, 1.0) - _entropy(within, share) - _entropy(without, 1 - share)
    return np.where(within >= share * (within + without), information, -information)


def best_columns(scores: Numbers, ties: Numbers, count: int) -> NDArray[np.intp]:
    """Best first."""
    scores = scores.round(12)
    least = np.partition(scores, -count)[-count] if len(scores) > count else -np.inf
    close = np.flatnonzero(scores >= least)
    return close[np.lexsort((-ties[close], -scores[close]))[:count]]


def _entropy(part: Numbers, whole: float) -> Numbers:
    """That of a part and the rest, times the whole."""
    return np.asarray(entr(part) + entr(np.maximum(whole - part, 0)) - entr(whole))
