"""One topic against its rivals: select features, and fit a linear SVM to them."""

import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from getess.topics.bags import Numbers
from getess.topics.selection import best_columns, mutual_information

MAX_FEATURES = 6000
"""With a dozen examples, a word that only one of them has still helps; a few hundred features cost much accuracy."""
COST = 1.0
TOLERANCE = 1e-3


@dataclass(frozen=True, slots=True, eq=False)
class Plane:
    columns: NDArray[np.intp]
    weights: Numbers
    bias: float

    def scores(self, rows: csr_array) -> Numbers:
        spread = np.zeros(rows.shape[1])
        spread[self.columns] = self.weights
        return np.asarray(rows @ spread + self.bias)


def fit_plane(rows: csr_array, inside: Numbers, outside: Numbers) -> Plane:
    """`inside` and `outside` give the weight of each row on that side."""
    weights = inside + outside
    used, mass = np.flatnonzero(weights), rows.T @ weights
    held = np.flatnonzero(mass)
    telling = np.abs(mutual_information(rows, inside, outside, held))
    columns = np.sort(held[best_columns(telling, mass[held], MAX_FEATURES)])
    rows, sides, weights = rows[:, columns][used], inside[used] > 0, weights[used]
    lacking = inside.sum() - outside.sum()
    if lacking > inside.sum() / 2:  # A topic without rivals stands against the empty text.
        rows = vstack([rows, csr_array((1, len(columns)))], format="csr")
        sides, weights = np.append(sides, False), np.append(weights, lacking)
    rows.indices, rows.indptr = rows.indices.astype(np.int32), rows.indptr.astype(np.int32)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # Where two topics have the same texts.
        svm = LinearSVC(C=COST, dual=True, tol=TOLERANCE, random_state=0).fit(rows, sides, sample_weight=weights)
    return Plane(columns, svm.coef_[0], float(svm.intercept_[0]))
